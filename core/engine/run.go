package engine

import (
	"cmp"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"loaderlab/core/guestos"
	"loaderlab/core/interp"
	"loaderlab/core/launcher"
	"loaderlab/core/loading"
	"loaderlab/core/recorder"
	"loaderlab/core/trace"
)

// run is a job on its machine.
type run struct {
	Job
	*machine
	options  *launcher.Options
	booted   bool
	recorder *recorder.Recorder
	status   int
}

func (r *run) guestJob() guestos.Job {
	return guestos.Job{
		Files: r.Files, Env: r.Env, Stdin: r.Stdin,
		Stdout: &stream{run: r, name: "stdout", to: r.Stdout}, Stderr: &stream{run: r, name: "stderr", to: r.Stderr},
	}
}

func (r *run) emit(e trace.Event) {
	switch {
	case r.Trace == nil:
	case r.recorder != nil:
		r.recorder.Emit(e)
	default:
		r.Trace(e)
	}
}

// stream passes the guest's output on, and into the trace.
type stream struct {
	run     *run
	name    string
	to      io.Writer
	partial []byte // the start of a character whose rest has yet to be written
}

func (s *stream) Write(data []byte) (int, error) {
	if s.run.Trace != nil {
		text := append(s.partial, data...)
		end := len(text)
		for start := end - 1; start >= max(end-utf8.UTFMax, 0); start-- {
			if utf8.RuneStart(text[start]) {
				if !utf8.FullRune(text[start:]) {
					end = start
				}
				break
			}
		}
		if s.partial = text[end:]; end > 0 {
			s.run.emit(trace.Event{Kind: trace.Output, Stream: s.name, Text: strings.ToValidUTF8(string(text[:end]), "\uFFFD")})
		}
	}
	if s.to == nil {
		return len(data), nil
	}
	return s.to.Write(data)
}

// main is all that the main thread does: what the java launcher would, from creating the VM to destroying it.
func (r *run) main(t *interp.Thread) error {
	if err := r.start(t); err != nil {
		return err
	}
	var err error
	if r.Scenario != nil {
		err = r.callDriver(t, "Driver", r.Scenario.DriverArgs())
	} else {
		err = r.launch(t)
	}
	if err != nil && loading.AsThrow(err) == nil {
		return err
	}
	if err != nil || r.recorder != nil && r.recorder.StepFailed {
		r.status = 1
	}
	t.Finish(err)
	return r.explain("shutdown", steps(
		func() error { return r.attach(t, "DestroyJavaVM") },
		func() error { t.AwaitOthers(); return nil },
		r.call("java/lang/Shutdown", "shutdown", "()V"),
	))
}

// start brings a prepared VM and a new one to the same state.
func (r *run) start(t *interp.Thread) error {
	if r.booted {
		r.host.Options = r.options
		r.host.Process.Attach(r.guestJob())
		if err := r.mountJDK(r.Files); err != nil {
			return err
		}
		err := r.engine.release.bindClassPath(r.machine, r.options.ClassPath)
		if err = cmp.Or(err, r.setProperty("java.class.path", r.options.ClassPath)); err != nil {
			return r.explain("initialization of VM", err)
		}
	} else if err := r.engine.release.boot(r.machine, t); err != nil {
		return err
	}
	if r.engine.packages == nil {
		packages, err := r.engine.library.Packages()
		if err != nil {
			return err
		}
		r.engine.packages = packages
	}
	t.SetTime(int64(time.Second))
	t.RestartHashes()
	if t.Pulse = r.Pulse; r.options.StackSize > 0 {
		t.StackSize = interp.StackLimit(r.options.StackSize)
	}
	if r.host.StartRecording = r.startRecording; r.Trace != nil || r.Scenario != nil || r.options.VerboseClass {
		r.startRecording()
	}
	return nil
}

func (r *run) startRecording() {
	if r.recorder == nil {
		platform, app := r.engine.release.builtInLoaders(r.machine)
		r.recorder = recorder.Start(r.vm, platform, app, r.engine.packages, r.systemLoaderName(), r.record)
	}
}

func (r *run) systemLoaderName() string {
	if r.Scenario == nil || r.Scenario.SystemLoader() == nil {
		return ""
	}
	return r.Scenario.SystemLoader().Name
}

func (r *run) record(e trace.Event) {
	if r.Trace != nil {
		r.Trace(e)
	}
	if r.options.VerboseClass && e.Kind == trace.Define && r.Stdout != nil {
		// A failure to write shows in the program's own output, if anywhere.
		_, _ = io.WriteString(r.Stdout, r.engine.release.loadLine(e, time.Duration(r.vm.Now()).Seconds()-1))
	}
}

func (r *run) launch(t *interp.Thread) error {
	o := r.options
	if o.ShowVersion {
		if err := r.engine.release.printVersion(r.machine, !o.VersionToStdout); err != nil {
			return err
		}
	}
	what, args := o.Main, o.Args
	switch o.Mode {
	case launcher.None:
		return nil
	case launcher.Source:
		what, args = "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher", append([]string{o.Main}, args...)
	}
	if err := r.setProperty("sun.java.command", strings.Join(append([]string{what}, args...), " ")); err != nil {
		return err
	}
	// The launcher's modes are numbered as the library numbers them.
	mirror, err := t.CallStatic(launcherHelper, "checkAndLoadMain", "(ZILjava/lang/String;)Ljava/lang/Class;", true, int(o.Mode), what)
	if err != nil {
		return err
	}
	main := t.Mirrored(mirror.Ref())
	if err := t.Initialize(main); err != nil {
		return err
	}
	return r.engine.release.callMain(t, main, args)
}
