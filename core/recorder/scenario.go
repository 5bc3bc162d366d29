package recorder

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/trace"
)

// pendingName is the scenario's name for the next loader of a class, which the driver cannot name itself.
type pendingName struct{ name, class string }

// nameSystemLoader announces the loader that has taken app's place as the system loader, under a scenario's name for it.
func (r *Recorder) nameSystemLoader(name string) {
	object := r.vm.GetStatic(r.vm.Boot.Loaded("java/lang/ClassLoader"), "scl").Ref()
	r.pending = pendingName{name, text(r.vm.ClassOf(object))}
	r.nameOf(r.loaderOf(object))
}

// loaderReported handles what the driver says of its loaders.
func (r *Recorder) loaderReported(report string, args []heap.Value) {
	first, second := r.vm.Text(args[0].Ref()), classfile.Text(r.vm.Text(args[1].Ref()))
	if report == "creating" {
		r.pending = pendingName{classfile.Text(first), second}
	} else if s := r.current().spanFor(classfile.Slashed(first)); s != nil {
		r.emitIn(s, trace.Event{Kind: trace.Search, Source: second, OK: args[2].Bool()})
	}
}

// locateInUser puts an event in the class for which the driver resolves a reference.
func (r *Recorder) locateInUser(e *trace.Event) { e.By, e.From = text(r.user), r.nameOf(r.user.Loader) }

// blameUser makes a failure of the driver's stand-in for that class, or of its own lookup, read as the class's.
func (r *Recorder) blameUser(e *trace.Event) {
	for f := range r.vm.Current().Frames() {
		switch c := f.Method().Class; {
		case r.isOurs(c):
			if e.JDK = false; isMarkedOurs(c) {
				e.Message = strings.ReplaceAll(strings.ReplaceAll(e.Message, text(c), text(r.user)), ourMark, "")
			}
			return
		case c.Is("java/lang/invoke/MemberName$Factory"): // the library's own lookup
			return
		}
	}
}

// withoutDriver makes a way that leads through the driver's tables start at the loader or value that the scenario holds there.
func (r *Recorder) withoutDriver(way []interp.Hop) []interp.Hop {
	start := slices.IndexFunc(way, func(hop interp.Hop) bool {
		c := r.vm.ClassOf(hop.Object)
		return r.isOurs(c) && (c.Name == "loaderlab/Loaders" || c.Name == "loaderlab/Values")
	})
	if start < 0 {
		return way
	}
	for start++; start < len(way)-1 && strings.HasPrefix(r.vm.ClassOf(way[start].Object).Element().Name, "java/util/HashMap"); {
		start++
	}
	return append([]interp.Hop{{Via: "the scenario", Object: way[start].Object}}, way[start+1:]...)
}
