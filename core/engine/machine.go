package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/launcher"
	"loaderlab/core/library"
	"loaderlab/core/loading"
	"loaderlab/core/natives"
	"loaderlab/core/recorder"
)

const javaHome = "/jdk"

// machine is a VM together with its surroundings.
type machine struct {
	engine *Engine
	vm     *interp.VM
	host   *natives.Host
	// These live as long as the VM: the library or Keep holds them.
	mainGroup, driverLoader heap.Ref
}

func (e *Engine) newMachine(options *launcher.Options, job guestos.Job) (*machine, error) {
	var err error
	if e.arena == nil {
		if e.arena, err = heap.NewArena(); err != nil {
			return nil, err
		}
	}
	m := &machine{engine: e}
	layout, implementation := e.release.parts()
	m.host = natives.NewHost(implementation, guestos.NewProcess(job, func() int64 { return natives.WallTime(m.vm.Now()) }), options)
	m.host.Jar = e.libraryJar
	if err = m.mountJDK(job.Files); err != nil {
		return nil, err
	}
	if m.host.Properties, err = m.properties(options, job.Files); err != nil {
		return nil, err
	}

	m.vm, err = interp.New(interp.Config{
		Arena: e.arena, Release: layout, FindBoot: e.release.bootFinder(m, options, job.Files), FindNative: m.host.Find, WhyMissing: m.host.WhyMissing,
		Watches: func(method *loading.Method) bool { return recorder.Watches(layout, method) }, Translations: e.translations, Warn: m.host.Warn,
	})
	if err != nil {
		return nil, err
	}
	m.vm.EnablePreview = options.EnablePreview
	if options.MaxHeap > 0 {
		m.vm.Heap.Limit = uint32(min(options.MaxHeap, heap.MaxLimit))
	}
	return m, nil
}

func (m *machine) mountJDK(files *guestos.FS) error {
	for _, file := range m.engine.library.Files() {
		if strings.HasPrefix(file.Name, library.IndexFolder) {
			continue
		}
		path := javaHome + "/" + file.Name
		if err := files.AddReadOnly(path, file.Size, file.Content); err != nil {
			return fmt.Errorf("%s is reserved for the JDK: %w", javaHome, err)
		}
		if file.Name == "lib/modules" {
			m.host.Image, m.host.ImagePath = io.NewSectionReader(file.Content, 0, file.Size), path
		}
	}
	return nil
}

func (m *machine) close() {
	m.host.Process.Exit() // first, as it writes mapped files back from the arena
	m.vm.Close()
}

// properties returns the system properties that the VM sets, and then the user's.
func (m *machine) properties(options *launcher.Options, files *guestos.FS) ([]launcher.Property, error) {
	release, err := files.ReadFile(javaHome + "/release")
	if err != nil {
		return nil, err
	}
	_, version, _ := strings.Cut(string(release), "JAVA_RUNTIME_VERSION=\"")
	version, _, _ = strings.Cut(version, "\"")

	var all []launcher.Property
	for _, p := range append(m.engine.release.properties(version, options, files), [][2]string{
		{"java.library.path", "/usr/lib"},
		{"java.vm.name", "Loaderlab VM"}, {"java.vm.vendor", "Loaderlab"}, {"java.vm.version", version}, {"java.vm.info", "interpreted mode"},
		{"java.vm.specification.name", "Java Virtual Machine Specification"}, {"java.vm.specification.vendor", "Oracle Corporation"},
		{"sun.java.launcher", "SUN_STANDARD"},
		{"java.class.path", options.ClassPath},
	}...) {
		all = append(all, launcher.Property{Key: p[0], Value: p[1]})
	}
	return append(all, options.Properties...), nil
}

// driverClass returns one of Loaderlab's own Java classes. Their loader is nobody's parent or child.
func (m *machine) driverClass(name string) (*loading.Class, error) {
	vm := m.vm
	if m.driverLoader == heap.Null {
		url, err := vm.Construct("java/net/URL", "(Ljava/lang/String;)V", "file:"+javaHome+"/lab/driver/")
		if err != nil {
			return nil, err
		}
		m.driverLoader, err = m.engine.release.newLoader(m, recorder.DriverLoader, vm.NewArray(vm.ClassOf(url), url))
		if err != nil {
			return nil, err
		}
		vm.Object.Keep(m.driverLoader)

	}
	return vm.Require(loading.Request{Loader: vm.LoaderOf(m.driverLoader), Name: "loaderlab/" + name})
}

const mainDescriptor = "([Ljava/lang/String;)V"

// callDriver calls the main method of one of Loaderlab's own Java classes.
func (m *machine) callDriver(t *interp.Thread, name string, args []string) error {
	c, err := m.driverClass(name)
	if err == nil {
		err = t.Initialize(c)
	}
	if err == nil {
		_, err = t.Call(c.DeclaredMethod("main", mainDescriptor), t.NewStringArray(args).Value())
	}
	return err
}

// warmCheckpoint boots the VM, runs the parts of the library that nearly every program needs, and saves it.
func (m *machine) warmCheckpoint() (*interp.Checkpoint, error) {
	err := m.vm.Run(context.Background(), func(t *interp.Thread) error {
		if err := m.engine.release.boot(m, t); err != nil {
			return err
		}
		err := steps(func() error { return m.callDriver(t, "WarmUp", nil) }, m.initialize(launcherHelper))
		if err == nil {
			m.engine.release.afterWarmUp(m)
			err = t.Sleep(int64(time.Millisecond)) // the other threads come to rest
		}
		return m.explain("warming up", err)
	})
	if err != nil {
		return nil, err
	}
	libraryPackage := reflect.TypeFor[library.Library]().PkgPath()
	return m.vm.Checkpoint(m.host, func(t reflect.Type) bool { return strings.HasPrefix(t.PkgPath(), libraryPackage) })
}

// explain turns an exception that no Java code can handle into an error with its text.
func (m *machine) explain(during string, err error) error {
	throw := loading.AsThrow(err)
	if throw == nil {
		return err
	}
	vm, text := m.vm, "Error occurred during "+during
	describe := func(throw *loading.Throw) string {
		return strings.TrimSuffix(vm.ThrownClass(throw).BinaryName()+": "+vm.ThrownMessage(throw), ": ")
	}
	if throw.Object == heap.Null {
		return errors.New(text + "\n" + describe(throw))
	}
	const mostCauses = 8
	for object, causes := throw.Object, 0; object != heap.Null && causes < mostCauses; causes++ {
		text += "\n" + strings.Repeat("Caused by: ", min(causes, 1)) + describe(&loading.Throw{Object: object})
		places, _ := vm.Places(vm.GetRef(object, "backtrace"))
		for _, p := range places {
			text += fmt.Sprintf("\n\tat %s.%s(%s:%d)", p.Method.Class.BinaryName(), p.Method.Name, p.Method.Class.File.SourceFile(), p.Method.Line(p.BCI))
		}
		cause := vm.GetRef(object, "cause")
		if cause == object {
			break
		}
		object = cause
	}
	return errors.New(text)
}
