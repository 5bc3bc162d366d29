package recorder

import (
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// This file tells the loading that the library does for itself, as javac does, from the program's.

// isMadeForLibrary reports whether a library module is constructing a loader. Those of java.base,
// such as a layer's, are made on the program's behalf.
func (r *Recorder) isMadeForLibrary(l *loading.Loader) bool {
	if !r.isJDK(r.vm.ClassOf(l.Object)) {
		return false
	}
	maker, found := r.findFrame(0, func(c *loading.Class) bool {
		// URLClassLoader.newInstance may construct it in a privileged action.
		return !r.isJDK(c) || !c.Extends("java/lang/ClassLoader") && !c.Is("java/security/AccessController") && !strings.HasPrefix(c.Name, "java/net/URLClassLoader$")
	})
	if !found {
		return false
	}
	class := maker.Method().Class
	if !r.vm.Release.HasModules {
		return l.IsForAccessor() || r.vm.IsOfLibrary(class) && !strings.HasPrefix(class.Name, "java/")
	}
	return isSystem(class.Module) && class.Module != r.vm.Class.Module
}

// placeOnStage keeps the fate of a library's loader with the library. Any other event means that the loader
// serves the program, as for an annotation processor, so it is announced again as the program's.
func (r *Recorder) placeOnStage(e *trace.Event) {
	for _, name := range []string{e.Parent, e.Loader} {
		switch born, hidden := r.backstage[name]; {
		case !hidden:
		case e.Kind == trace.Close || e.Kind == trace.Unload || e.Kind == trace.Retained || e.Kind == trace.ContextLoader:
			e.JDK = true
		default:
			delete(r.backstage, name)
			born.JDK = false
			r.Emit(born)
		}
	}
}

// isBundleProbe reports whether ResourceBundle wants the provider type of one of the library's bundles.
// It makes that name up, in a subpackage "spi" that need not exist.
func (r *Recorder) isBundleProbe(request *trace.Event, name string) bool {
	spi := classfile.PackageOf(name)
	return strings.HasPrefix(request.By, "java.util.ResourceBundle") && strings.HasSuffix(spi, "/spi") && r.isJDKName(spi)
}
