package recorder

import (
	"maps"
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// Unloaded implements loading.Observer.
func (r *Recorder) Unloaded(classes []*loading.Class, loaders []*loading.Loader) {
	for _, c := range classes {
		if name, known := r.knownName(c.Loader); known && c.File != nil && !isMarkedOurs(c) {
			r.Emit(trace.Event{Kind: trace.Unload, Class: text(c), Loader: name, JDK: r.isJDK(c)})
		}
	}
	for _, l := range loaders {
		if name, known := r.knownName(l); known {
			r.Emit(trace.Event{Kind: trace.Unload, Loader: name})
			delete(r.names, l)
			delete(r.retention, l)
		}
	}
	clear(r.entryOwners) // its keys may be dead
}

// survivors reports what holds each of the program's loaders after a collection that the program asked for,
// unless that is as it was last time.
func (r *Recorder) survivors() {
	loaders := slices.SortedFunc(maps.Keys(r.names), func(a, b *loading.Loader) int { return a.Number - b.Number })
	loaders = slices.DeleteFunc(loaders, func(l *loading.Loader) bool { return slices.Contains(r.builtIn, l) })
	for i, path := range r.pathsTo(loaders) {
		if l := loaders[i]; path != nil && !slices.Equal(path, r.retention[l]) {
			r.retained(l, path)
		}
	}
}

func (r *Recorder) retained(l *loading.Loader, path []string) {
	r.retention[l] = path
	r.Emit(trace.Event{Kind: trace.Retained, Loader: r.nameOf(l), Path: path})
}

// pathsTo words the shortest way to each loader. It is nil for one that only Loaderlab's own frames hold.
func (r *Recorder) pathsTo(loaders []*loading.Loader) [][]string {
	if len(loaders) == 0 {
		return nil
	}
	objects := make([]heap.Ref, len(loaders))
	for i, l := range loaders {
		objects[i] = l.Object
	}
	ways := r.vm.Retention(objects, func(f interp.Frame) bool { return r.isOurs(f.Method().Class) })
	paths := make([][]string, len(loaders))
	for i, object := range objects {
		for _, hop := range r.withoutDriver(ways[object]) {
			paths[i] = append(paths[i], classfile.Text(hop.Via)+": "+r.describe(hop.Object))
		}
	}
	return paths
}

func (r *Recorder) describe(object heap.Ref) string {
	switch c := r.vm.ClassOf(object); {
	case c == r.vm.Class:
		return "class " + text(r.vm.Mirrored(object))
	case c.Extends("java/lang/ClassLoader") && !r.isOurLoader(r.loaderOf(object)):
		return "loader " + r.nameOf(r.loaderOf(object))
	case c.Extends("java/lang/Thread"):
		return "thread " + classfile.Text(r.vm.Text(r.vm.GetRef(object, "name")))
	case c.IsArray():
		return classfile.Text(classfile.SourceType(c.Name))
	default:
		return text(c)
	}
}
