package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"loaderlab/core/guestos"
	"loaderlab/core/lab"
	"loaderlab/core/lesson"
	"loaderlab/core/source"
)

const article, articleOut = "examples/blog", ".build/blog"

// packArticle makes a saved lab of each folder of the article, so that its readers need no compiler until they edit.
func packArticle(compile source.Compiler) error {
	files := os.DirFS(article)
	found, err := fs.Glob(files, "*/scenario.json")
	if err != nil {
		return err
	}
	for _, file := range found {
		folder := path.Dir(file)
		data, err := packScenario(files, folder, compile)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", article, file, err)
		}
		if err := os.WriteFile(filepath.Join(articleOut, folder+lab.Extension), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func packScenario(files fs.FS, folder string, compile source.Compiler) ([]byte, error) {
	guest := guestos.NewFS()
	if err := guest.Mount(guestos.WorkDir, files, folder); err != nil {
		return nil, err
	}
	l, err := lesson.LoadLab(guest, compile)
	if err != nil {
		return nil, err
	}
	return l.File()
}
