// Packlessons compiles each folder of examples/ into one file of .build/examples, and lists the numbered ones for the gallery.
// It packs the scenarios of the example article into .build/blog.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"

	"loaderlab/core/lesson"
	"loaderlab/core/source"
	"loaderlab/internal/hostjavac"
	"loaderlab/internal/jdk"
)

const out = ".build/examples"

func main() {
	log.SetFlags(0)
	log.SetPrefix("packlessons: ")
	tools, err := jdk.Find()
	if err == nil {
		err = errors.Join(empty(out), empty(articleOut), hostjavac.With(tools, func(compile source.Compiler) error {
			return errors.Join(packAll(compile), packArticle(compile))
		}))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func empty(folder string) error {
	return errors.Join(os.RemoveAll(folder), os.MkdirAll(folder, 0o755))
}

func packAll(compile source.Compiler) error {
	examples, gallery := os.DirFS("examples"), []lesson.Listing{}
	found, err := fs.Glob(examples, "*/lesson.json")
	if err != nil {
		return err
	}
	for _, file := range found {
		folder := path.Dir(file)
		pack, err := lesson.Load(examples, folder, compile)
		if err != nil {
			return fmt.Errorf("examples/%s: %w", folder, err)
		}
		// The number gives the order, and stays out of the name, so that links outlast a change of it.
		name := strings.TrimLeft(folder, "0123456789-")
		if name != folder {
			gallery = append(gallery, lesson.Listing{Name: name, Language: pack.Lesson.Language, Title: pack.Lesson.Title, Summary: pack.Lesson.Summary})
		}
		if err := write(name+".json", pack); err != nil {
			return err
		}
	}
	return write(lesson.IndexName, gallery)
}

func write(name string, value any) error {
	data, err := json.Marshal(value)
	return errors.Join(err, os.WriteFile(filepath.Join(out, name), data, 0o644))
}
