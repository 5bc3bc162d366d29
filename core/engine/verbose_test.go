//go:build !js

package engine_test

import (
	"os"
	"strings"
	"testing"

	"loaderlab/core/engine"
	"loaderlab/core/guestos"
)

func TestAProgramCanTurnTheLogOfClassesOnWithoutATrace(t *testing.T) {
	var stdout strings.Builder
	job := engine.Job{Args: []string{"-cp", "app", "Main"}, Files: guestos.NewFS(), Stdout: &stdout}
	check(t, job.Files.Mount("/lab", os.DirFS(buildFixture(t, "verbose")), "."))
	_, err := newEngine(t).Run(t.Context(), job)
	check(t, err)
	if got := stdout.String(); strings.Count(got, "] Main") != 1 || !strings.Contains(got, "[class,load] Main$During source: file:/lab/app/") {
		t.Errorf("want Main$During alone of the program's classes, got:\n%s", got)
	}
}
