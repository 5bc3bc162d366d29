// Javaargs prints, as JSON, the arguments with which a real java performs a
// scenario from the scenario's folder. It runs from the root of the checkout.
package main

import (
	"encoding/json"
	"log"
	"os"

	"loaderlab/core/scenario"
	"loaderlab/internal/jdk"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: javaargs SCENARIO")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	s, err := scenario.Parse(text)
	if err != nil {
		return err
	}
	tools, err := jdk.Find()
	if err != nil {
		return err
	}
	driver, err := tools.Compile("core/scenario/driver")
	if err != nil {
		return err
	}
	args := []string{"-cp", driver + ":" + s.ClassPath(), scenario.DriverClass}
	return json.NewEncoder(os.Stdout).Encode(append(args, s.DriverArgs()...))
}
