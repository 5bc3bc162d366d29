// Packlibrary packs a Linux JDK 25 and our own Java classes into dist/library.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"

	"loaderlab/core/library/pack"
	"loaderlab/internal/jdk"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("packlibrary: ")
	out := flag.String("o", "dist/library", "the `folder` to write")
	example := flag.String("example", "", "the packed `lesson` that the page opens on")
	flag.Parse()
	if err := run(*out, *example); err != nil {
		log.Fatal(err)
	}
}

func run(out, example string) error {
	tools, err := jdk.Find()
	if err != nil {
		return err
	}
	p, err := gather(tools)
	if err != nil {
		return err
	}
	if p.Tiers, err = train(p.Content, tools, example); err != nil {
		// The pack is still whole, and whoever is debugging the engine needs it.
		if os.Getenv("CI") == "true" {
			return fmt.Errorf("training failed: %w", err)
		}
		log.Printf("WARNING: runs will download more than they should, because training failed: %v", err)
	}
	parts, err := p.Write(out, ".build/chunks")
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d kB at start-up, %d kB more for common programs, %d kB more for javac\n",
		out, kilobytes(parts.Startup), kilobytes(parts.Common), kilobytes(parts.Compiler))
	return nil
}

func gather(tools *jdk.JDK) (*pack.Pack, error) {
	source, err := tools.Library()
	if err != nil {
		return nil, err
	}
	home := os.DirFS(source.Home)
	p := &pack.Pack{Content: new(pack.Content)}
	p.Legal, err = pack.LegalText(home, source.Release)
	if err := errors.Join(err, p.Content.AddJDK(home)); err != nil {
		return nil, fmt.Errorf("%s: %w", source.Home, err)
	}
	for _, own := range [][2]string{{"core/scenario/driver", "lab/driver"}, {"core/engine/java", "lab/driver"}, {"core/source/java", "lab/compiler"}} {
		classes, err := tools.Compile(own[0])
		if err != nil {
			return nil, err
		}
		if err := p.Content.AddTree(own[1], os.DirFS(classes), "."); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func kilobytes(parts []pack.Part) int {
	total := 0
	for _, part := range parts {
		total += part.Size
	}
	return total / 1000
}
