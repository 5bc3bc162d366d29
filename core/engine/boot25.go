package engine

import (
	"fmt"
	"strings"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/launcher"
	"loaderlab/core/loading"
	"loaderlab/core/natives"
	"loaderlab/core/trace"
)

// This file holds what the engine knows of how Java 25's library starts.

const classLoaders = "jdk/internal/loader/ClassLoaders"

type java25 struct{}

func (java25) parts() (*loading.Release, natives.Release) {
	return loading.Release25(), natives.Release25()
}

// boot takes the library through its three phases, up to where a launcher can load a main class.
func (java25) boot(m *machine, t *interp.Thread) error {
	return m.explain("initialization of VM", steps(
		m.initialize("java/lang/String", system, "java/lang/Class", "java/lang/ThreadGroup"),
		m.makeThreadGroups,
		func() error { return m.attach(t, "main") },
		m.initialize("java/lang/Module"),
		m.describeHardware,
		m.initialize("java/lang/reflect/Method", "java/lang/ref/Finalizer"),
		m.call(system, "initPhase1", "()V"),
		m.initializeOwnExceptions(),
		m.initialize("java/lang/invoke/MethodHandle", "java/lang/invoke/ResolvedMethodName", "java/lang/invoke/MemberName", "java/lang/invoke/MethodHandleNatives"),
		m.startModules,
		m.call(system, "initPhase3", "()V"),
	))
}

func (m *machine) makeThreadGroups() error {
	const group = "java/lang/ThreadGroup"
	root, err := m.vm.Construct(group, "()V")
	if err != nil {
		return err
	}
	m.mainGroup, err = m.vm.Construct(group, "(Ljava/lang/ThreadGroup;Ljava/lang/String;IZ)V", root, "main", m.vm.Get(root, "maxPriority"), false)

	return err
}

func (m *machine) describeHardware() error {
	constants, err := m.vm.InitializedClass("jdk/internal/misc/UnsafeConstants")
	if err == nil {
		m.vm.SetStatic(constants, "ADDRESS_SIZE0", 8)
		m.vm.SetStatic(constants, "PAGE_SIZE", 4096)
		m.vm.SetStatic(constants, "UNALIGNED_ACCESS", heap.Bool(true))
	}
	return err
}

func (m *machine) startModules() error {
	failed, err := m.vm.CallStatic(system, "initPhase2", "(ZZ)I", false, false)
	if err == nil && failed.Bool() {
		return &natives.Exit{Status: 1} // the library has printed why
	}
	return err
}

// builtInLoaders returns the platform and the application loader.
func (java25) builtInLoaders(m *machine) (platform, app heap.Ref) {
	loaders := m.vm.Boot.Loaded(classLoaders)
	return m.vm.GetStatic(loaders, "PLATFORM_LOADER").Ref(), m.vm.GetStatic(loaders, "APP_LOADER").Ref()
}

// bindClassPath gives the application loader of a booted VM its path. It has loaded nothing yet.
func (j java25) bindClassPath(m *machine, classPath string) error {
	path, err := m.vm.Construct("jdk/internal/loader/URLClassPath", "(Ljava/lang/String;Z)V", classPath, false)
	if err != nil {
		return err
	}
	_, app := j.builtInLoaders(m)
	m.vm.SetRef(app, "ucp", path)
	return nil
}

// callMain calls the kind of main method that the library has found (JLS 12.1.4).
func (java25) callMain(t *interp.Thread, c *loading.Class, args []string) error {
	helper := t.Boot.Loaded(launcherHelper)
	descriptor, values := mainDescriptor, []heap.Value{t.NewStringArray(args).Value()}
	if t.GetStatic(helper, "noArgMain").Bool() {
		descriptor, values = "()V", nil
	}
	if !t.GetStatic(helper, "isStaticMain").Bool() {
		instance, err := t.Allocate(c)
		if err == nil {
			_, err = t.CallVirtual(instance, "<init>", "()V")
		}
		if err != nil {
			return err
		}
		values = append([]heap.Value{instance.Value()}, values...)
	}
	_, err := t.Call(c.LookUpMethod("main", descriptor), values...)
	return err
}

func (java25) properties(version string, options *launcher.Options, _ *guestos.FS) [][2]string {
	return [][2]string{
		{"java.home", javaHome}, {"sun.boot.library.path", javaHome + "/lib"}, {"jdk.debug", "release"},
		{"java.vm.specification.version", version[:len(version)-len(strings.TrimLeft(version, "0123456789"))]},
		{"jdk.boot.class.path.append", strings.Join(options.BootAppend, ":")},
	}
}

func (java25) bootFinder(m *machine, options *launcher.Options, files *guestos.FS) loading.BootFinder {
	return newModuleFinder(m.engine, options, files).find
}

func (java25) afterWarmUp(*machine) {}

// The platform loader has no path.
func (java25) addExtensions([]string, *guestos.FS) (bool, error) { return false, nil }

func (java25) printVersion(m *machine, toStderr bool) error {
	return m.call("java/lang/VersionProps", "print", "(Z)V", toStderr)()
}

func (java25) loadLine(define trace.Event, seconds float64) string {
	return fmt.Sprintf("[%.3fs][info][class,load] %s source: %s\n", seconds, define.Class, define.Source)
}

func (java25) newLoader(m *machine, name string, urls heap.Ref) (heap.Ref, error) {
	return m.vm.Construct("java/net/URLClassLoader", "(Ljava/lang/String;[Ljava/net/URL;Ljava/lang/ClassLoader;)V", name, urls, heap.Null)
}
