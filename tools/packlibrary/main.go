// Packlibrary packs a Linux JDK 25 and our own Java classes into dist/library, and a JDK 8 if there is one.
// Its arguments are the packed lessons that a first visit opens.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing/fstest"

	"loaderlab/core/library"
	"loaderlab/core/library/pack"
	"loaderlab/core/source"
	"loaderlab/internal/hostjavac"
	"loaderlab/internal/jdk"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("packlibrary: ")
	out := flag.String("o", "dist/library", "the `folder` to write")
	flag.Parse()
	if err := run(*out, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(out string, first []string) error {
	tools, err := jdk.Find()
	if err != nil {
		return err
	}
	p, err := gather(tools)
	if err == nil {
		err = write(p, tools, 25, out, first)
	}
	if err != nil {
		return err
	}
	old, err := jdk.FindOrInstall8(os.Stderr)
	if jdk.CanSkip(err) {
		log.Printf("building with Java 25 alone: %v", err)
		return os.RemoveAll(filepath.Join(out, library.Folder(8)))
	} else if err != nil {
		return err
	}
	if p, err = gather8(tools, old); err != nil {
		return err
	}
	return write(p, tools, 8, out, first)
}

// write trains a release's pack, and writes it into its folder within out.
func write(p *pack.Pack, tools *jdk.JDK, release int, out string, first []string) (err error) {
	out = filepath.Join(out, library.Folder(release))
	err = hostjavac.With(tools, func(javac source.Compiler) (err error) {
		p.Tiers, err = train(p.Content, tools, javac, first)
		return err
	})
	if err != nil {
		// The pack is still whole, and whoever is debugging the engine needs it.
		if os.Getenv("CI") == "true" {
			return fmt.Errorf("training failed: %w", err)
		}
		log.Printf("WARNING: runs will download more than they should, because training failed: %v", err)
	}
	p.Squeeze = squeeze
	parts, err := p.Write(out, ".build/chunks/"+library.Folder(release))
	if err != nil {
		return err
	}
	fmt.Printf("%s: %d kB at start-up, %d kB more for common programs, %d kB more for javac\n",
		out, kilobytes(parts.Startup), kilobytes(parts.Common), kilobytes(parts.Compiler))
	return nil
}

func squeeze(data []byte) ([]byte, error) {
	command := exec.Command("node", "tools/squeeze.js")
	command.Stdin, command.Stderr = bytes.NewReader(data), os.Stderr
	return command.Output()
}

func gather(tools *jdk.JDK) (*pack.Pack, error) {
	from, err := tools.Library()
	if err != nil {
		return nil, err
	}
	home := os.DirFS(from.Home)
	p := &pack.Pack{Content: new(pack.Content)}
	p.Legal, err = pack.LegalText(home, from.Release)
	if err := errors.Join(err, p.Content.AddJDK(home)); err != nil {
		return nil, fmt.Errorf("%s: %w", from.Home, err)
	}
	return p, errors.Join(addDriver(p, tools, driver, warmUp), addOwn(p, tools, "lab/compiler", "core/source/java"))
}

const driver, warmUp = "core/scenario/driver", "core/engine/java"

func gather8(tools, from *jdk.JDK) (p *pack.Pack, err error) {
	home := os.DirFS(from.Home)
	p = &pack.Pack{Content: new(pack.Content)}
	p.Legal, err = pack.LegalText(home, from.Release)
	if err := errors.Join(err, p.Content.AddJDK8(home, from.Release["JAVA_VERSION"])); err != nil {
		return nil, fmt.Errorf("%s: %w", from.Home, err)
	}
	return p, addDriver(p, tools, driver, warmUp, driver+"8")
}

// addDriver adds the driver, and the jar that the warm-up reads. Writing one in Java would add the time zones to every first visit.
func addDriver(p *pack.Pack, tools *jdk.JDK, sources ...string) error {
	const sample = "loaderlab/WarmUp$Sample.class"
	classes, err := tools.Compile(sources...)
	if err != nil {
		return err
	}
	class, err := os.ReadFile(filepath.Join(classes, sample))
	if err != nil {
		return err
	}
	jar, err := zipOf(fstest.MapFS{"META-INF/MANIFEST.MF": {Data: []byte("Manifest-Version: 1.0\n")}, sample: {Data: class}})
	return errors.Join(err, p.Content.Add("lab/warm-up.jar", jar), p.Content.AddTree("lab/driver", os.DirFS(classes), "."))
}

// addOwn compiles our own Java sources into a folder of the pack.
func addOwn(p *pack.Pack, tools *jdk.JDK, into string, sources ...string) error {
	classes, err := tools.Compile(sources...)
	if err != nil {
		return err
	}
	return p.Content.AddTree(into, os.DirFS(classes), ".")
}

func kilobytes(parts []pack.Part) int {
	total := 0
	for _, part := range parts {
		total += part.Size
	}
	return total / 1000
}
