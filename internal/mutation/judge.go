package mutation

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

// Crashed starts the verdict on a mutant that brought its JVM down.
const Crashed = "crashed: "

// A JVM runs the judge on a batch file and returns what it printed, even if it ended early.
type JVM func(ctx context.Context, batch []byte) (stdout string, err error)

// HotSpot returns a JDK's own JVM. It keeps its files in a scratch folder.
func HotSpot(tools *jdk.JDK, built, scratch string) JVM {
	return func(ctx context.Context, batch []byte) (string, error) {
		if err := os.WriteFile(filepath.Join(scratch, "batch"), batch, 0o644); err != nil {
			return "", err
		}
		java := exec.CommandContext(ctx, tools.Tool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
			"-XX:-CreateCoredumpOnCrash", "-XX:+SuppressFatalErrorMessage", "-cp", built, "Judge", "batch")
		java.Dir = scratch
		stdout, err := java.Output()
		return string(stdout), err
	}
}

// Loaderlab returns our engine as a JVM.
func Loaderlab(e *engine.Engine, built string) JVM {
	return func(ctx context.Context, batch []byte) (string, error) {
		judge, err := os.ReadFile(filepath.Join(built, "Judge.class"))
		files := guestos.NewFS()
		if err := errors.Join(err, files.AddFile("/lab/Judge.class", judge), files.AddFile("/lab/batch", batch)); err != nil {
			return "", err
		}
		var stdout, stderr strings.Builder
		status, err := e.Run(ctx, engine.Job{Files: files, Args: []string{"-cp", ".", "Judge", "batch"}, Stdout: &stdout, Stderr: &stderr})
		if err == nil && status != 0 {
			err = fmt.Errorf("exit status %d: %s", status, &stderr)
		}
		return stdout.String(), err
	}
}

// Judge returns a verdict on each mutant: how defining and linking it ended, and what its loader was asked for.
// After a crash, a new JVM takes the remaining mutants.
func (jvm JVM) Judge(ctx context.Context, seeds, mutants []Class) ([]string, error) {
	const mostCrashes = 50
	var verdicts []string
	for crashes := 0; len(verdicts) < len(mutants); crashes++ {
		stdout, err := jvm(ctx, appendClasses(appendClasses(nil, seeds), mutants[len(verdicts):]))
		for line := range strings.Lines(conformance.Normalize(stdout, "/lab")) {
			if verdict, found := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "="); found {
				verdicts = append(verdicts, strings.ReplaceAll(verdict, "|", "\n"))
			}
		}
		if ctx.Err() != nil || crashes == mostCrashes {
			return nil, fmt.Errorf("giving up after %d verdicts: %w", len(verdicts), errors.Join(ctx.Err(), err))
		}
		if len(verdicts) < len(mutants) {
			verdicts = append(verdicts, fmt.Sprint(Crashed, err))
		}
	}
	return verdicts, nil
}

// appendClasses writes what Judge.java reads with a DataInputStream.
func appendClasses(batch []byte, classes []Class) []byte {
	batch = binary.BigEndian.AppendUint32(batch, uint32(len(classes)))
	for _, c := range classes {
		for _, text := range []string{c.Family, c.Name} {
			batch = append(binary.BigEndian.AppendUint16(batch, uint16(len(text))), text...)
		}
		batch = append(binary.BigEndian.AppendUint32(batch, uint32(len(c.Data))), c.Data...)
	}
	return batch
}

// EndsInMethodParameters reports whether a file looks cut short inside a MethodParameters attribute.
// HotSpot then reads past the end, so that its verdict depends on what lies there in memory.
func EndsInMethodParameters(data []byte) bool {
	const longest = 1 + 4*255
	for at := 4; at <= len(data); at++ {
		length := int(binary.BigEndian.Uint32(data[at-4:]))
		if length <= longest && at+length > len(data) && (at == len(data) || length == 1+4*int(data[at])) {
			return true
		}
	}
	return false
}
