package engine

import (
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
	"loaderlab/core/natives"
)

// This file holds what the engine knows of how Java 25's library starts.

const (
	system         = "java/lang/System"
	classLoaders   = "jdk/internal/loader/ClassLoaders"
	launcherHelper = "sun/launcher/LauncherHelper"
)

// steps runs one step after another until one fails.
func steps(all ...func() error) error {
	for _, step := range all {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (m *machine) initialize(classes ...string) func() error {
	return func() error {
		for _, name := range classes {
			if _, err := m.vm.InitializedClass(name); err != nil {
				return err
			}
		}
		return nil
	}
}

func (m *machine) call(class, name, descriptor string, args ...any) func() error {
	return func() error {
		_, err := m.vm.CallStatic(class, name, descriptor, args...)
		return err
	}
}

// boot takes the library through its three phases, up to where a launcher can load a main class.
func (m *machine) boot(t *interp.Thread) error {
	return m.explain("initialization of VM", steps(
		m.initialize("java/lang/String", system, "java/lang/Class", "java/lang/ThreadGroup"),
		m.makeThreadGroups,
		func() error { return m.attach(t, "main") },
		m.initialize("java/lang/Module"),
		m.describeHardware,
		m.initialize("java/lang/reflect/Method", "java/lang/ref/Finalizer"),
		m.call(system, "initPhase1", "()V"),
		m.initialize(loading.OutOfMemoryError, loading.NullPointerException, loading.ClassCastException, loading.ArrayStoreException,
			loading.ArithmeticException, loading.StackOverflowError, loading.IllegalMonitorStateException, loading.IllegalArgumentException),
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
	m.vm.Object.Keep(m.mainGroup)
	return err
}

// attach gives the main thread a new java.lang.Thread, which is the current one even while its constructor runs.
func (m *machine) attach(t *interp.Thread, name string) error {
	class, err := t.InitializedClass("java/lang/Thread")
	if err != nil {
		return err
	}
	object := t.Heap.New(class.Type)
	t.Adopt(object)
	_, err = t.CallVirtual(object, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", m.mainGroup, name)
	t.Adopt(object)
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
func (m *machine) builtInLoaders() (platform, app heap.Ref) {
	loaders := m.vm.Boot.Loaded(classLoaders)
	return m.vm.GetStatic(loaders, "PLATFORM_LOADER").Ref(), m.vm.GetStatic(loaders, "APP_LOADER").Ref()
}

// bindClassPath gives the application loader of a booted VM its path. It has loaded nothing yet.
func (m *machine) bindClassPath(classPath string) error {
	path, err := m.vm.Construct("jdk/internal/loader/URLClassPath", "(Ljava/lang/String;Z)V", classPath, false)
	if err != nil {
		return err
	}
	_, app := m.builtInLoaders()
	m.vm.SetRef(app, "ucp", path)
	return m.setProperty("java.class.path", classPath)
}

func (m *machine) setProperty(key, value string) error {
	return m.call(system, "setProperty", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;", key, value)()
}
