package engine

import (
	"context"
	"errors"

	"loaderlab/core/diagnose"
)

// Check diagnoses an arrangement without running it.
func (e *Engine) Check(context.Context, diagnose.Request) (*diagnose.Report, error) {
	return nil, errors.ErrUnsupported
}

// Where finds every copy of a class or resource, and the one that each loader gets.
func (e *Engine) Where(context.Context, diagnose.Request, string) (*diagnose.Sighting, error) {
	return nil, errors.ErrUnsupported
}
