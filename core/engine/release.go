package engine

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/launcher"
	"loaderlab/core/library"
	"loaderlab/core/loading"
	"loaderlab/core/natives"
	"loaderlab/core/trace"
)

const (
	system         = "java/lang/System"
	launcherHelper = "sun/launcher/LauncherHelper"
)

// release is what the engine knows of how one release's library starts and launches a program.
type release interface {
	parts() (*loading.Release, natives.Release)
	// properties returns the system properties that differ between releases.
	properties(version string, options *launcher.Options, files *guestos.FS) [][2]string
	bootFinder(m *machine, options *launcher.Options, files *guestos.FS) loading.BootFinder
	// addExtensions gives the loader between bootstrap and app a scenario's path, and reports whether that changes the boot.
	addExtensions(path []string, files *guestos.FS) (bool, error)
	boot(m *machine, t *interp.Thread) error
	// afterWarmUp takes back what a program could notice of the warm-up.
	afterWarmUp(m *machine)
	builtInLoaders(m *machine) (platform, app heap.Ref)
	bindClassPath(m *machine, classPath string) error
	// newLoader makes a URLClassLoader that has a name and no parent.
	newLoader(m *machine, name string, urls heap.Ref) (heap.Ref, error)
	printVersion(m *machine, toStderr bool) error
	callMain(t *interp.Thread, c *loading.Class, args []string) error
	// loadLine returns what -verbose:class prints.
	loadLine(define trace.Event, seconds float64) string
}

func releaseOf(lib *library.Library) release {
	if lib.Release() == 8 {
		return java8{lib}
	}
	return java25{}
}

func (m *machine) initializeOwnExceptions() func() error {
	return m.initialize(loading.OutOfMemoryError, loading.NullPointerException, loading.ClassCastException, loading.ArrayStoreException,
		loading.ArithmeticException, loading.StackOverflowError, loading.IllegalMonitorStateException, loading.IllegalArgumentException)
}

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

// attach gives the main thread a new java.lang.Thread, which is the current one even while its constructor runs.
func (m *machine) attach(t *interp.Thread, name string) error {
	class, err := t.InitializedClass("java/lang/Thread")
	if err != nil {
		return err
	}
	object := t.Heap.New(class.Type)
	t.Adopt(object)
	if fields := t.ThreadFields(object); fields != heap.Null {
		const normalPriority = 5 // which the constructor inherits from the current thread
		t.Set(fields, "priority", normalPriority)
	}
	t.Object.Keep(m.mainGroup)
	_, err = t.CallVirtual(object, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", m.mainGroup, name)
	t.Adopt(object)
	return err
}

func (m *machine) setProperty(key, value string) error {
	return m.call(system, "setProperty", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;", key, value)()
}
