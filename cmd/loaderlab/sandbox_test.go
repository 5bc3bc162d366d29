package main

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/archive"
	"loaderlab/internal/checkout"
	"loaderlab/internal/jdk"
)

// way is an entry of testdata/sandbox/ways.json: the program either prints something, or the run fails and says why.
type way struct {
	Way, Prints, Fails string
	Options            []string
}

// describeTree returns the mode and content of all that a folder holds.
func describeTree(t *testing.T, top string) map[string]string {
	t.Helper()
	all := map[string]string{}
	check(t, filepath.WalkDir(top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		var content []byte
		if err == nil && entry.Type().IsRegular() {
			content, err = os.ReadFile(name)
		}
		if err == nil {
			all[name] = info.Mode().String() + string(content)
		}
		return err
	}))
	return all
}

// listen starts servers of each kind, and returns the port. When the test ends, its own call must be the first that each gets.
func listen(t *testing.T, folder string) string {
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	udp, err := net.ListenPacket("udp", tcp.Addr().String())
	check(t, err)
	unix, err := net.Listen("unix", filepath.Join(folder, "socket"))
	check(t, err)
	const word = "the test"
	call := func(address net.Addr) {
		conn, err := net.Dial(address.Network(), address.String())
		check(t, err)
		_, err = conn.Write([]byte(word))
		check(t, errors.Join(err, conn.Close()))
	}
	t.Cleanup(func() {
		got := make([]byte, len(word))
		expect := func(kind string, count int, err error) {
			if string(got[:count]) != word {
				t.Errorf("the guest has reached the %s server: %q, %v", kind, got[:count], err)
			}
		}
		for _, server := range []net.Listener{tcp, unix} {
			call(server.Addr())
			conn, err := server.Accept()
			check(t, err)
			count, err := conn.Read(got)
			expect(server.Addr().Network(), count, errors.Join(err, conn.Close(), server.Close()))
		}
		call(udp.LocalAddr())
		count, _, err := udp.ReadFrom(got)
		expect("udp", count, errors.Join(err, udp.Close()))
	})
	return strconv.Itoa(tcp.Addr().(*net.TCPAddr).Port)
}

// The command runs in a process of its own, so that a crash or a hang shows as one.
func TestSandbox(t *testing.T) {
	root, err := checkout.Path(".")
	check(t, err)
	program := filepath.Join(t.TempDir(), "loaderlab")
	if output, err := exec.Command("go", "build", "-trimpath", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	tools, err := jdk.Find()
	check(t, err)
	classes, err := tools.Compile(filepath.Join(root, "testdata/sandbox"))
	check(t, err)
	text, err := os.ReadFile(filepath.Join(root, "testdata/sandbox/ways.json"))
	check(t, err)
	var ways []way
	check(t, json.Unmarshal(text, &ways))

	top := makeTree(t, map[string]string{
		"secret": "secret", "work/given": "given", "work/near": "-> ../secret", "work/far": "-> TOP/secret", "work/up": "-> ..",
	})
	check(t, os.CopyFS(filepath.Join(top, "work"), os.DirFS(classes)))
	port := listen(t, top)
	before := describeTree(t, top)
	for _, w := range append(ways, way{Way: "ordinary", Prints: "[given, memory 0]"}) {
		t.Run(w.Way, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // this only ends a run that hangs
			defer cancel()
			args := slices.Concat([]string{"java", "--trace", filepath.Join(t.TempDir(), "trace")}, w.Options, []string{"Sandbox", w.Way, top, port})
			run := exec.CommandContext(ctx, program, args...)
			var stderr strings.Builder
			run.Dir, run.Stderr, run.Env = filepath.Join(top, "work"), &stderr, []string{"LOADERLAB_LIBRARY=" + filepath.Join(root, "dist/library")}
			stdout, err := run.Output()
			status := 0
			if w.Fails != "" {
				status = statusFault
			}
			if run.ProcessState.ExitCode() != status || strings.TrimSpace(string(stdout)) != w.Prints || !strings.Contains(stderr.String(), w.Fails) {
				t.Errorf("got %v, %q and %.2000q", err, stdout, &stderr)
			}
		})
	}
	if diff := cmp.Diff(before, describeTree(t, top)); diff != "" {
		t.Errorf("the host's files have changed:\n%s", diff)
	}
}

func TestNamesCannotEscapeOnExportOrPack(t *testing.T) {
	enter(t, "testdata", map[string]string{"in/s.json": `{"loaders": [{"name": "a", "path": ["lib"]}]}`, `in/lib/a\..\..\..\out`: "out"})
	inputs := []string{"in/s.json"}
	save := func(head, member string) {
		data, err := archive.Zip(map[string][]byte{"lab.json": []byte(head), "files/" + member: []byte("out")})
		check(t, err)
		inputs = append(inputs, strconv.Itoa(len(inputs))+".loaderlab")
		check(t, os.WriteFile(inputs[len(inputs)-1], data, 0o644))
	}
	for _, name := range []string{"../../out", "a/../../../out", "/out", `..\..\out`, `C:\out`} {
		save(`{"scenario": {}}`, name)
	}
	save(`{"scenario": {"sources": [{"into": "../../out", "files": {"note": "out"}}]}}`, "a")
	save(`{"scenario": {"sources": [{"into": "lib", "files": {"../../../out": "out"}}]}}`, "a")
	before := describeTree(t, ".")
	for _, input := range inputs {
		for _, verb := range []string{"export", "pack"} {
			if status, _, stderr := command(t, "", verb+" "+input+" result"); status != statusBadInput || !strings.Contains(stderr, `out"`) {
				t.Errorf("%s %s: got status %d and %q", verb, input, status, stderr)
			}
		}
	}
	if diff := cmp.Diff(before, describeTree(t, ".")); diff != "" {
		t.Errorf("something was written:\n%s", diff)
	}
}
