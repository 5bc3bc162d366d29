// Findjdk prints the folder of the JDK 25 to build with, installing one if it
// can. It fails with advice if there is none, or no Linux JDK to pack.
package main

import (
	"fmt"
	"log"
	"os"

	"loaderlab/internal/jdk"
)

func main() {
	log.SetFlags(0)
	found, err := jdk.FindOrInstall(os.Stderr)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := found.Library(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(found.Home)
}
