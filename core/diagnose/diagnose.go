// Package diagnose finds what will go wrong in an arrangement of loaders, without running any of its code.
//
// Package loading does the loading, linking and resolving, in a VM that has booted and whose loaders are
// answered from the scenario's policies. What is left here is to choose the references to resolve, which are first
// those that the entry points reach and then all others, and to judge how much each failure matters.
package diagnose

import (
	"context"

	"loaderlab/core/classpath"
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/library"
	"loaderlab/core/loading"
	"loaderlab/core/scenario"
)

// Request is an arrangement to check.
type Request struct {
	Files    *guestos.FS
	Scenario *scenario.Scenario
	// Progress, if set, is told how many of all classes have been looked at.
	Progress func(done, total int)
}

// VM is a virtual machine that has booted, and has run nothing since.
type VM struct {
	*loading.Registry
	Platform, App heap.Ref
	Library       *library.Library
}

// Lender does some work in a new VM.
type Lender func(work func(VM) error) error

// checker holds what outlasts one VM.
type checker struct {
	Request
	*classpath.Arrangement
	ctx            context.Context
	libraryRelease int
	report         Report
	groups         map[group]*Finding
	added          int // items, to all of them
	failures       []*failure
	seen           map[failureKey]*failure
	habits         map[*classpath.Entry]*habits
	own            ownCode
	twins          map[string]bool // the classes that two related loaders define
	casts          map[string]spot // for such a class, one other that casts to it
	// An ObjectInputStream finds classes through the loader of the code that reads it.
	deserializers     map[*classpath.Loader]spot // a reached class that makes one
	castSerializables map[string]bool            // twins that are serialisable, and that twins cast to
	hasDriver         bool                       // some class is a JDBC driver
	misplaced         *misplaced
	beside            map[string]*classpath.Entry // jars that are on no path
}

// Check returns the findings for an arrangement.
func Check(ctx context.Context, request Request, lend Lender) (*Report, error) {
	if err := request.Scenario.Validate(); err != nil {
		return nil, err
	}
	c := &checker{
		Request: request, Arrangement: classpath.Arrange(request.Files, request.Scenario), ctx: ctx,
		groups: map[group]*Finding{}, seen: map[failureKey]*failure{}, habits: map[*classpath.Entry]*habits{},
		deserializers: map[*classpath.Loader]spot{}, castSerializables: map[string]bool{},
		own: ownCode{}, twins: map[string]bool{}, casts: map[string]spot{}, beside: map[string]*classpath.Entry{},
	}
	var rest *sweep
	var copies *overlaps
	var ahead *classpath.ReadAhead
	defer func() { ahead.Stop() }()
	for isDone := false; !isDone; {
		err := lend(func(vm VM) error {
			w, err := newWorld(c.Arrangement, vm)
			if err != nil {
				return err
			}
			if w.ahead = ahead; rest == nil {
				c.libraryRelease = vm.Library.Release()
				rest, copies = c.compareCopies()
				ahead = classpath.StartReading(rest.members())
				w.ahead = ahead
				newWalk(c, w).fromEntryPoints()
				c.checkAllServices(w)
			}
			if isDone = rest.proceed(w); isDone {
				c.reportFailures()
				c.reportOverlaps(copies)
				c.reportPackaging()
			}
			return w.stopped(ctx)
		})
		if err != nil {
			return nil, err
		}
	}
	return c.finish(), nil
}
