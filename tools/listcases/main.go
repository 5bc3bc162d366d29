// Listcases builds the conformance cases that are expected to pass, and lists
// them as JSON for the browser tests and the benchmark.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"log"
	"os"

	"loaderlab/core/scenario"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

type listed struct {
	Name    string   `json:"name"`
	Release int      `json:"release"`
	Dir     string   `json:"dir"`
	Args    []string `json:"args"`
	Stdout  string   `json:"stdout"`
	Exit    int      `json:"exit"`
}

func main() {
	log.SetFlags(0)
	out := flag.String("o", ".build/cases.json", "the `file` to write")
	flag.Parse()
	if err := run(*out); err != nil {
		log.Fatal(err)
	}
}

func run(out string) (err error) {
	cases, err := conformance.Load()
	if err != nil {
		return err
	}
	tools, err := jdk.Find()
	if err != nil {
		return err
	}
	builder := conformance.NewBuilder(tools)
	defer func() { err = errors.Join(err, builder.Close()) }()

	listing := []listed{}
	releases := scenario.Releases()
	if _, err := jdk.Find8(); jdk.CanSkip(err) {
		log.Print("SKIPPED: the cases on Java 8: ", err)
		releases = releases[:1]
	} else if err != nil {
		return err
	}
	for _, release := range releases {
		for _, c := range cases {
			stdout, recorded := c.Section(conformance.StdoutSectionOf(release))
			if c.Pending || !recorded {
				continue
			}
			switch dir, err := builder.Build(c); {
			case conformance.Skippable(err):
				log.Print("SKIPPED: ", err)
			case err != nil:
				return err
			default:
				listing = append(listing, listed{c.Name, release, dir, c.Args, stdout, c.Exit})
			}
		}
	}
	text, err := json.MarshalIndent(listing, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(out, text, 0o644)
}
