// Package diagnose finds what will go wrong in an arrangement of loaders, without running any of its code.
package diagnose

import (
	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
)

// Request is an arrangement to check.
type Request struct {
	Files    *guestos.FS
	Scenario *scenario.Scenario
	// Progress, if set, is told how many of all classes have been looked at.
	Progress func(done, total int)
}
