package pack

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
)

// A folder is updated in place, while a server or a command may be reading it.
type folder struct {
	dir     string
	written sync.Map // of names
}

func newFolder(dir string) (*folder, error) {
	return &folder{dir: dir}, os.MkdirAll(dir, 0o755)
}

func (f *folder) read(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(f.dir, name))
}

// write replaces a file in one step, unless it holds data already.
func (f *folder) write(name string, data []byte) error {
	f.written.Store(name, true)
	if old, err := f.read(name); err == nil && bytes.Equal(old, data) {
		return nil
	}
	file, err := os.CreateTemp(f.dir, "staging-")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Chmod(0o644), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), filepath.Join(f.dir, name))
}

// prune removes the chunks of earlier packs.
func (f *folder) prune() error {
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		if _, current := f.written.Load(entry.Name()); !current && filepath.Ext(entry.Name()) == ".zst" {
			err = errors.Join(err, os.Remove(filepath.Join(f.dir, entry.Name())))
		}
	}
	return err
}
