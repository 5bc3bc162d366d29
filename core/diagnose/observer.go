package diagnose

import (
	"loaderlab/core/classfile"
	"loaderlab/core/loading"
)

// This file makes a world a loading.Observer, which is how it learns what lay behind an error.

// Known lets a stand-in for a host's class be whatever kind of supertype is wanted.
func (w *world) Known(request loading.Request, c *loading.Class) {
	switch {
	case len(w.provided) == 0 || !w.provided[c]:
	case request.Reason == loading.ForInterface:
		c.Flags |= classfile.Interface
	case request.Reason == loading.ForSuperclass:
		c.Flags &^= classfile.Interface
	}
}

func (w *world) Asking(request loading.Request) { w.requests = append(w.requests, request) }

func (w *world) Answered(c *loading.Class, err error) {
	request := w.requests[len(w.requests)-1]
	w.requests = w.requests[:len(w.requests)-1]
	if c != nil {
		w.Known(request, c)
	} else if err == nil {
		l := w.declared[request.Loader]
		w.last = &fault{code: MissingClass, subject: spot{class: request.Name, loader: l}}
		if request.By != "" {
			w.last.user = spot{request.By, l, l.Find(request.By + ".class").Member}
		}
	}
}

func (w *world) Constrained(name string, a, b *loading.Loader, member loading.Member, holds bool) {
	if holds {
		w.imposed[name] = w.current
		return
	}
	f := &fault{code: Constraint, subject: w.locate(w.declared[a], name), twin: w.locate(w.declared[b], name), at: w.current}
	if member != nil {
		f.member = member.QualifiedName()
	} else {
		f.at = w.imposed[name]
	}
	if w.last = f; f.at.class != nil {
		f.user = w.spotOf(f.at.class)
	}
}

func (*world) Defined(*loading.Class)                       {}
func (*world) Verifying(*loading.Class)                     {}
func (*world) Linked(*loading.Class)                        {}
func (*world) Initializing(*loading.Class)                  {}
func (*world) Unloaded([]*loading.Class, []*loading.Loader) {}
