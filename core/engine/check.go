package engine

import (
	"context"

	"loaderlab/core/diagnose"
	"loaderlab/core/guestos"
	"loaderlab/core/interp"
	"loaderlab/core/launcher"
)

// Check diagnoses an arrangement without running it.
func (e *Engine) Check(ctx context.Context, request diagnose.Request) (*diagnose.Report, error) {
	return diagnose.Check(ctx, request, e.lender(ctx))
}

// Where finds every copy of a class or resource, and the one that each loader gets.
func (e *Engine) Where(ctx context.Context, request diagnose.Request, name string) (*diagnose.Sighting, error) {
	return diagnose.Where(request, name, e.lender(ctx))
}

// lender restores the warm VM if there is one. Warming up would not pay for an engine that only checks.
func (e *Engine) lender(ctx context.Context) diagnose.Lender {
	return func(work func(diagnose.VM) error) (err error) {
		m, isBooted := e.warm, e.warm != nil
		if isBooted {
			err = e.Prepare()
			e.isReady = false
		} else {
			m, err = e.newMachine(&launcher.Options{}, guestos.Job{Files: guestos.NewFS()})
		}
		if err != nil {
			return err
		}
		defer m.close()
		return m.vm.Run(ctx, func(t *interp.Thread) error {
			if !isBooted {
				if err := e.release.boot(m, t); err != nil {
					return err
				}
			}
			platform, app := e.release.builtInLoaders(m)
			return work(diagnose.VM{Registry: m.vm.Registry, Platform: platform, App: app, Library: e.library})
		})
	}
}
