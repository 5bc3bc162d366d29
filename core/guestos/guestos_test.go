package guestos

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const now = 1234

func newProcess(files *FS) *Process {
	return NewProcess(Job{Files: files}, func() int64 { return now })
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, p *Process, path string, flags OpenFlags) (*File, int) {
	t.Helper()
	fd, err := p.Open(AtWorkDir, path, flags, 0o666)
	check(t, err)
	file, err := p.File(fd)
	check(t, err)
	return file, fd
}

func write(t *testing.T, file *File, text string) {
	t.Helper()
	_, err := file.Write([]byte(text))
	check(t, err)
}

func read(t *testing.T, file *File) string {
	t.Helper()
	buffer := make([]byte, 16)
	count, err := file.Read(buffer)
	check(t, err)
	return string(buffer[:count])
}

func wantFile(t *testing.T, files *FS, path, want string) {
	t.Helper()
	if got, err := files.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestWritesCopyAnAddedFile(t *testing.T) {
	original := []byte("abcdef")
	files := NewFS()
	check(t, files.AddFile("/lab/d/f", original))
	file, _ := open(t, newProcess(files), "d/f", ReadWrite)
	write(t, file, "X")
	check(t, file.Truncate(4))
	_, err := file.Pwrite([]byte("Y"), 6)
	check(t, err)
	wantFile(t, files, "d/f", "Xbcd\x00\x00Y")
	if string(original) != "abcdef" || file.Stat().Modified != now {
		t.Errorf("the added bytes are %q, and the file's time is %d", original, file.Stat().Modified)
	}
}

func TestErrnos(t *testing.T) {
	files := NewFS()
	check(t, files.AddFile("/lab/d/e/f", nil))
	check(t, files.AddReadOnly("/lab/fixed", 0, strings.NewReader("")))
	check(t, files.AddSymlink("/lab/loop", "loop"))
	p := newProcess(files)
	opening := func(path string, flags OpenFlags) error {
		_, err := p.Open(AtWorkDir, path, flags, 0)
		return err
	}
	for i, c := range []struct{ got, want error }{
		{opening("", ReadOnly), ENOENT},
		{opening("gone/new", WriteOnly|Create), ENOENT},
		{opening("d/e/f/", ReadOnly), ENOTDIR},
		{opening("d", WriteOnly), EISDIR},
		{opening("fixed", WriteOnly), EACCES},
		{opening("loop", ReadOnly), ELOOP},
		{opening("loop", WriteOnly|Create|Exclusive), EEXIST},
		{opening(strings.Repeat("n", MaxName+1), ReadOnly), ENAMETOOLONG},
		{p.Mkdir("d", 0), EEXIST},
		{p.Link("d", "e"), EPERM},
		{p.Unlink(AtWorkDir, "d"), EISDIR},
		{p.Rmdir(AtWorkDir, "d"), ENOTEMPTY},
		{p.Rmdir(AtWorkDir, "d/."), EINVAL},
		{p.Rename(AtWorkDir, "d", AtWorkDir, "d/e/inside"), EINVAL},
		{p.Rename(AtWorkDir, "d", AtWorkDir, "fixed"), ENOTDIR},
		{p.Rename(AtWorkDir, "d/e", AtWorkDir, "d"), ENOTEMPTY},
		{p.Close(99), EBADF},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func TestRealpathFollowsLinksAndRenames(t *testing.T) {
	files := NewFS()
	check(t, files.AddFile("/lab/a/b/f", nil))
	p := newProcess(files)
	check(t, p.Rename(AtWorkDir, "a", AtWorkDir, "/tmp/moved"))
	check(t, p.Symlink("../tmp/moved/b", "link"))
	if got, err := files.Realpath("link/../b//./f"); got != "/tmp/moved/b/f" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSpaceIsLimitedAndComesBack(t *testing.T) {
	files := NewFS()
	p := newProcess(files)
	file, fd := open(t, p, "big", ReadWrite|Create)
	write(t, file, "kept")
	for _, offset := range []int64{MaxWritten, 1<<63 - 8} {
		if _, err := file.Pwrite([]byte("x"), offset); !errors.Is(err, ENOSPC) {
			t.Errorf("writing at %d: %v", offset, err)
		}
	}
	check(t, p.Unlink(AtWorkDir, "big"))
	_, err := file.Seek(0, io.SeekStart)
	check(t, err)
	if got := read(t, file); got != "kept" {
		t.Errorf("the removed file holds %q", got)
	}
	check(t, p.Close(fd))
	if files.Free() != MaxWritten {
		t.Errorf("%d bytes are still counted", MaxWritten-files.Free())
	}
}

func TestAttachKeepsDescriptors(t *testing.T) {
	boot, job := NewFS(), NewFS()
	check(t, boot.AddFile("/lab/f", []byte("boot")))
	check(t, job.AddFile("/lab/f", []byte("job")))
	p := newProcess(boot)
	early, _ := open(t, p, "f", ReadOnly)
	random, _ := open(t, p, "/dev/urandom", ReadOnly)
	entropy := read(t, random)

	var out bytes.Buffer
	p.Attach(Job{Files: job, Stdin: strings.NewReader("typed"), Stdout: &out})
	late, _ := open(t, p, "f", ReadOnly)
	write(t, p.files[1], read(t, early)+" "+read(t, late)+" "+read(t, p.files[0]))
	if out.String() != "boot job typed" {
		t.Errorf("got %q", out.String())
	}
	if a, b := early.Stat(), late.Stat(); a.Device == b.Device && a.Inode == b.Inode {
		t.Error("two files have one identity")
	}
	if read(t, random) != entropy {
		t.Error("the job's entropy depends on the boot")
	}
}

type failingReader struct{ err error }

func (r failingReader) ReadAt([]byte, int64) (int, error) { return 0, r.err }

func TestContentErrorsPassThrough(t *testing.T) {
	lost := fmt.Errorf("the chunk was cut off: %w", io.EOF)
	files := NewFS()
	check(t, files.AddReadOnly("/jdk/lib/modules", 10, failingReader{lost}))
	file, _ := open(t, newProcess(files), "/jdk/lib/modules", ReadOnly)
	if _, err := file.Read(make([]byte, 1)); !errors.Is(err, lost) {
		t.Errorf("got %v", err)
	}
}

// mountFolder mounts a host folder that has a secret beside it, and links that point at the secret.
func mountFolder(t *testing.T) (files *FS, given, secret string) {
	outer := t.TempDir()
	given, secret = filepath.Join(outer, "given"), filepath.Join(outer, "secret")
	check(t, os.MkdirAll(filepath.Join(given, "d"), 0o755))
	for _, name := range []string{secret, filepath.Join(given, "d", "f"), filepath.Join(given, "g")} {
		check(t, os.WriteFile(name, []byte(filepath.Base(name)), 0o644))
	}
	for name, target := range map[string]string{"inside": "d/f", "up": "..", "relative": "../secret", "absolute": secret} {
		check(t, os.Symlink(target, filepath.Join(given, name)))
	}
	root, err := os.OpenRoot(given)
	check(t, err)
	t.Cleanup(func() { check(t, root.Close()) })
	files = NewFS()
	check(t, files.Mount(WorkDir, root.FS(), "."))
	return files, given, secret
}

func TestNothingOutsideAMountIsReachable(t *testing.T) {
	files, _, secret := mountFolder(t)
	wantFile(t, files, "inside", "f")
	for _, path := range []string{"../secret", "d/../../secret", "up/secret", "relative", "absolute", secret} {
		if got, err := files.ReadFile(path); !errors.Is(err, ENOENT) {
			t.Errorf("%s gave %q, %v", path, got, err)
		}
	}
}

func TestAMountIsNeverWritten(t *testing.T) {
	files, given, _ := mountFolder(t)
	p := newProcess(files)
	defer p.Exit()
	check(t, p.Rename(AtWorkDir, "d", AtWorkDir, "e"))
	check(t, p.Unlink(AtWorkDir, "g"))
	file, _ := open(t, p, "e/f", WriteOnly|Append)
	write(t, file, "+")
	wantFile(t, files, "e/f", "f+")
	names, err := files.ReadDir(".")
	check(t, err)
	if want := []string{"absolute", "e", "inside", "relative", "up"}; !slices.Equal(names, want) {
		t.Errorf("the guest sees %v", names)
	}
	for name, want := range map[string]string{"d/f": "f", "g": "g"} {
		if got, err := os.ReadFile(filepath.Join(given, name)); string(got) != want {
			t.Errorf("the host's %s holds %q, %v", name, got, err)
		}
	}
}
