// Loaderlab runs Java programs and class loader scenarios on Loaderlab's own JVM, in a terminal.
// docs/command.md is its manual.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"syscall"

	"loaderlab/core/launcher"
)

const help = `Usage:
  loaderlab java [--release 8|25] [--trace FILE] [--explain] ARGS...
      Runs a program. ARGS are those of the java command, such as
      -cp app.jar p.Main, or -jar app.jar.
  loaderlab run SCENARIO [--release 8|25] [--trace FILE]
      Runs a scenario file, and prints each step's outcome, the loader tree, and
      the cause and fix of each failure to load, link or cast.
  loaderlab check [--json|--markdown] [--main CLASS] [--target N] [--host HOST] INPUT...
      Finds what will fail, without running anything. INPUT is a scenario, a war, an
      ear, a Spring Boot jar, or the jars and folders of a class path in order.
      The exit status is 1 if there is an error. With --where NAME, it lists the
      copies of a class or resource instead.
  loaderlab export SCENARIO DIR
      Writes a folder in which java -jar scenario.jar does the same on your own JVM.
  loaderlab pack SCENARIO FILE
      Compiles a scenario, and saves it with its files as one file for the page.
      run and export take such a file in place of a scenario.
  loaderlab lesson DIR [FILE]
      Tries out the lesson in DIR, and packs it into FILE for the page.

Options:
  --trace FILE   Writes what the class loaders did to FILE, as JSON Lines.
  --explain      Prints those causes and fixes for a program, on standard error.
  --release N    Chooses Java 25 or 8. For run, it overrides the scenario's.

The program sees the current folder (for run, the scenario's) as /lab, and the
class path and module path. What it writes stays in memory.
`

// The exit statuses that are not the program's own.
const (
	statusJavaRefused = 1
	statusBadInput    = 2
	statusFault       = 3
	statusInterrupted = 130
)

// inputError is a failure that lies in what the user gave us.
type inputError struct{ error }

func badInput(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

var errHelp = errors.New("help was asked for")

// terminal is the command's standard streams.
type terminal struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

func main() {
	if os.Getenv("GOGC") == "" {
		postponeCollection()
	}
	ctx, restore := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, restore) // a second Ctrl-C ends the process at once
	os.Exit(terminal{os.Stdin, os.Stdout, os.Stderr}.main(ctx, os.Args[1:]))
}

// postponeCollection moves Go's first collection from 4 MB to 64 MB, which most runs never reach.
// Later ones come at the usual pace, so that a long run does not pay for it in memory.
func postponeCollection() {
	usual := debug.SetGCPercent(1600)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// main returns the exit status.
func (t terminal) main(ctx context.Context, args []string) int {
	status, err := profiled(os.Getenv("LOADERLAB_CPU_PROFILE"), func() (int, error) { return t.dispatch(ctx, args) })
	refusal, refused := errors.AsType[launcher.Error](err)
	_, isInput := errors.AsType[inputError](err)
	switch {
	case err == nil:
		return status
	case errors.Is(err, errHelp):
		say(t.stdout, "%s", help)
		return 0
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	case refused:
		say(t.stderr, "%s\n", refusal)
		return statusJavaRefused
	}
	say(t.stderr, "loaderlab: %s\n", err)
	if isInput {
		return statusBadInput
	}
	return statusFault
}

func (t terminal) dispatch(ctx context.Context, args []string) (int, error) {
	if len(args) == 0 {
		say(t.stderr, "%s", help)
		return statusBadInput, nil
	}
	switch args[0] {
	case "java":
		return t.java(ctx, args[1:])
	case "run":
		return t.run(ctx, args[1:])
	case "check":
		return t.check(ctx, args[1:])
	case "pack":
		return 0, t.pack(ctx, args[1:])
	case "lesson":
		return t.lesson(ctx, args[1:])
	case "export":
		return 0, t.export(ctx, args[1:])
	}
	if args[0] == "help" || isHelp(args[0]) {
		return 0, errHelp
	}
	return 0, badInput("unknown command %q (the commands are java, run, check, export, pack, lesson and help)", args[0])
}

// profiled does the work, under Go's CPU profiler if a file is named.
func profiled(name string, work func() (int, error)) (int, error) {
	if name == "" {
		return work()
	}
	file, err := os.Create(name)
	if err != nil {
		return 0, badInput("LOADERLAB_CPU_PROFILE: %w", err)
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		return 0, errors.Join(err, file.Close())
	}
	status, err := work()
	pprof.StopCPUProfile()
	return status, errors.Join(err, file.Close())
}

// say prints to a standard stream. If that fails, there is nowhere left to report it.
func say(w io.Writer, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }
