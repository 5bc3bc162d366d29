package conformance

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	identityHash  = regexp.MustCompile(`@(0x)?[0-9a-f]{4,16}\b`)
	hiddenAddress = regexp.MustCompile(`/0x[0-9a-f]+`)
)

// An Outcome is what a launcher did with a case.
type Outcome struct {
	Stdout string // normalised
	Stderr string
	Exit   int
}

// Run launches the case in a copy of its built folder. The launcher is a
// command, such as "java", to which the case's arguments are added.
func (c *Case) Run(ctx context.Context, built string, launcher ...string) (Outcome, error) {
	scratch, err := os.MkdirTemp("", "loaderlab-case-")
	if err != nil {
		return Outcome{}, err
	}
	defer os.RemoveAll(scratch)
	// Java prints the folder's real path.
	if scratch, err = filepath.EvalSymlinks(scratch); err != nil {
		return Outcome{}, err
	}
	dir := filepath.Join(scratch, "lab")
	if err := os.CopyFS(dir, os.DirFS(built)); err != nil {
		return Outcome{}, err
	}

	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, launcher[0], slices.Concat(launcher[1:], c.Args)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "LC_ALL=C.UTF-8") // a recording must not depend on who made it
	err = cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		err = ctx.Err()
	}
	return Outcome{Normalize(stdout.String(), dir), stderr.String(), cmd.ProcessState.ExitCode()}, err
}

// Normalize removes from a program's output what differs between correct runs.
func Normalize(stdout, workingFolder string) string {
	text := strings.ReplaceAll(strings.ToValidUTF8(stdout, "\uFFFD"), workingFolder, "/lab")
	text = identityHash.ReplaceAllString(text, "@HASH")
	text = hiddenAddress.ReplaceAllString(text, "/0xADDR")
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n" // as every txtar section does
	}
	return text
}
