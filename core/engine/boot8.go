package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/launcher"
	"loaderlab/core/library"
	"loaderlab/core/loading"
	"loaderlab/core/natives"
	"loaderlab/core/trace"
)

// This file holds what the engine knows of how Java 8's library starts.

const (
	jreHome    = javaHome + "/jre"
	extensions = jreHome + "/lib/ext"
	launcher8  = "sun/misc/Launcher"
)

type java8 struct{ library *library.Library }

func (java8) parts() (*loading.Release, natives.Release) {
	return loading.Release8(), natives.Release8()
}

// bootPath returns the entries of sun.boot.class.path.
func (j java8) bootPath(options *launcher.Options, files *guestos.FS) []string {
	own := options.BootPath
	if own == nil {
		for _, name := range []string{"resources", "rt", "sunrsasign", "jsse", "jce", "charsets", "jfr"} {
			own = append(own, jreHome+"/lib/"+name+".jar")
		}
		if j.library.Has("jre/lib/cat.jar") { // Zulu's rt.jar calls into it
			own = append(own, jreHome+"/lib/cat.jar")
		}
		own = append(own, jreHome+"/classes")
	}
	var endorsed []string
	for _, p := range options.Properties {
		if p.Key == "java.endorsed.dirs" {
			endorsed = endorsedJars(p.Value, files)
		}
	}
	return slices.Concat(options.BootPrepend, endorsed, own, options.BootAppend)
}

func (j java8) properties(_ string, options *launcher.Options, files *guestos.FS) [][2]string {
	return [][2]string{
		{"java.home", jreHome}, {"sun.boot.library.path", jreHome + "/lib/amd64"}, {"java.vm.specification.version", "1.8"},
		{"sun.boot.class.path", strings.Join(j.bootPath(options, files), ":")},
		{"java.ext.dirs", extensions + ":/usr/java/packages/lib/ext"}, {"java.endorsed.dirs", jreHome + "/lib/endorsed"},
		{"java.specification.version", "1.8"}, {"java.specification.name", "Java Platform API Specification"},
		{"java.specification.vendor", "Oracle Corporation"}, {"java.class.version", "52.0"},
		{"java.vendor", "Loaderlab"}, {"java.vendor.url", "https://openjdk.org/"}, {"java.vendor.url.bug", "https://bugreport.java.com/bugreport/"},
		{"file.encoding.pkg", "sun.io"}, {"user.timezone", ""}, {"sun.cpu.isalist", ""}, {"sun.os.patch.level", "unknown"},
		{"awt.toolkit", "sun.awt.X11.XToolkit"}, {"java.awt.graphicsenv", "sun.awt.X11GraphicsEnvironment"},
		{"java.awt.printerjob", "sun.print.PSPrinterJob"},
	}
}

func (j java8) bootFinder(m *machine, options *launcher.Options, files *guestos.FS) loading.BootFinder {
	search := newPathSearch(m.engine, files)
	m.host.Jar = search.sharedJar
	entries := j.bootPath(options, files)
	return func(_, name string) (*classfile.File, string, error) { return search.find(entries, name) }
}

func endorsedJars(directories string, files *guestos.FS) (jars []string) {
	for folder := range strings.SplitSeq(directories, ":") {
		names, _ := files.ReadDir(folder) // one that cannot be read holds nothing
		for _, name := range names {
			if launcher.MatchesWildcard(name) {
				jars = append(jars, folder+"/"+name)
			}
		}
	}
	return jars
}

// addExtensions links to the jars, which the loader then knows by their real paths. The numbers keep their order.
func (java8) addExtensions(jars []string, files *guestos.FS) (bool, error) {
	for i, jar := range jars {
		if err := files.AddSymlink(fmt.Sprintf("%s/%03d-%s", extensions, i+1, path.Base(jar)), inLab(jar)); err != nil {
			return false, err
		}
	}
	return len(jars) > 0, nil
}

// boot initialises the library and makes the system loader, up to where a launcher can load a main class.
func (j java8) boot(m *machine, t *interp.Thread) error {
	const group = "java/lang/ThreadGroup"
	return m.explain("initialization of VM", steps(
		m.initialize("java/lang/String", system, group),
		func() error {
			root, err := m.vm.Construct(group, "()V")
			if err == nil {
				m.mainGroup, err = m.vm.Construct(group, "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V", heap.Null, root, "main")
			}
			return err
		},
		func() error { return m.attach(t, "main") },
		m.initialize("java/lang/Class", "java/lang/reflect/Method", "java/lang/ref/Finalizer"),
		m.call(system, "initializeSystemClass", "()V"),
		m.initializeOwnExceptions(),
		m.initialize("java/lang/invoke/MethodHandle", "java/lang/invoke/MemberName", "java/lang/invoke/MethodHandleNatives"),
		m.call("java/lang/ClassLoader", "getSystemClassLoader", "()Ljava/lang/ClassLoader;"),
		func() error {
			platform, app := j.builtInLoaders(m)
			m.nameLoader(platform, trace.Platform)
			m.nameLoader(app, trace.App)
			return nil
		},
	))
}

// Lambdas are numbered, and the number is part of their classes' names.
func (java8) afterWarmUp(m *machine) {
	counter := m.vm.GetStatic(m.vm.Boot.Loaded("java/lang/invoke/InnerClassLambdaMetafactory"), "counter")
	m.vm.Set(counter.Ref(), "value", 0)
}

func (java8) builtInLoaders(m *machine) (platform, app heap.Ref) {
	app = m.vm.GetRef(m.vm.GetStatic(m.vm.Boot.Loaded(launcher8), "launcher").Ref(), "loader")
	return m.vm.GetRef(app, "parent"), app
}

func (j java8) bindClassPath(m *machine, classPath string) error {
	vm := m.vm
	files, err := vm.CallStatic(launcher8, "getClassPath", "(Ljava/lang/String;)[Ljava/io/File;", classPath)
	if err != nil {
		return err
	}
	urls, err := vm.CallStatic(launcher8, "pathToURLs", "([Ljava/io/File;)[Ljava/net/URL;", files)
	if err != nil {
		return err
	}
	bound, err := vm.Construct(vm.Release.ClassPath, "([Ljava/net/URL;)V", urls)
	if err != nil {
		return err
	}
	// The loader holds its path in two fields, so the path is changed and not replaced.
	_, app := j.builtInLoaders(m)
	for _, field := range []string{"path", "urls"} {
		vm.Set(vm.GetRef(app, "ucp"), field, vm.Get(bound, field))
	}
	return nil
}

func (java8) printVersion(m *machine, _ bool) error {
	return m.call("sun/misc/Version", "print", "()V")()
}

func (java8) callMain(t *interp.Thread, c *loading.Class, args []string) error {
	_, err := t.Call(c.LookUpMethod("main", mainDescriptor), t.NewStringArray(args).Value())
	return err
}

func (java8) loadLine(define trace.Event, _ float64) string {
	source := define.Source
	if define.Loader == trace.Bootstrap {
		source = strings.TrimPrefix(source, "file:")
	}
	return "[Loaded " + define.Class + " from " + source + "]\n"
}

// The name comes before the constructor, in which the recorder meets the loader.
func (java8) newLoader(m *machine, name string, urls heap.Ref) (heap.Ref, error) {
	class, err := m.vm.InitializedClass("java/net/URLClassLoader")
	if err != nil {
		return heap.Null, err
	}
	loader := m.vm.Heap.New(class.Type)
	m.nameLoader(loader, name)
	_, err = m.vm.CallVirtual(loader, "<init>", "([Ljava/net/URL;Ljava/lang/ClassLoader;)V", urls, heap.Null)
	return loader, err
}

// nameLoader gives a loader a name that only the trace can see.
func (m *machine) nameLoader(loader heap.Ref, name string) {
	m.vm.SetRef(loader, "name", m.vm.NewString(name))
}
