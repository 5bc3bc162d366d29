package export

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"loaderlab/core/classpath"
	"loaderlab/core/scenario"
)

// inventoryName is the entry of the jar that lists what else the export holds.
const inventoryName = "loaderlab/inventory"

func inventoryLine(name string, data []byte) string {
	return fmt.Sprintf("%x %q\n", sha256.Sum256(data), name)
}

func inventory(f Folder) (text []byte) {
	for _, name := range f.Paths() {
		text = append(text, inventoryLine(name, f[name])...)
	}
	return text
}

// readInventory returns the lines of an export's inventory, and nil for any other jar.
func readInventory(jar []byte) map[string]bool {
	member := classpath.OpenJar(JarName, jar, scenario.Release).Member(inventoryName)
	if member == nil {
		return nil
	}
	text, err := member.Read()
	if err != nil {
		return nil
	}
	lines := map[string]bool{}
	for line := range strings.Lines(string(text)) {
		lines[line] = true
	}
	return lines
}

// Write writes the folder to a place on the host that is new, is empty, or holds an export that nobody has changed.
func (f Folder) Write(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := checkReplaceable(dir); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // which no name can leave, whatever it means to the host
	if err != nil {
		return err
	}
	return errors.Join(f.replace(root), root.Close())
}

func (f Folder) replace(root *os.Root) error {
	// The jar goes last and comes first, so that its inventory covers whatever an interruption leaves.
	for _, name := range []string{filesFolder, readMeName, JarName} {
		if err := root.RemoveAll(name); err != nil {
			return err
		}
	}
	for _, name := range append([]string{JarName}, f.Paths()...) {
		folder, base := path.Split(name)
		err := root.MkdirAll(path.Clean(folder), 0o755)
		if err == nil && base != "" {
			err = root.WriteFile(name, f[name], 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkReplaceable(dir string) error {
	files := os.DirFS(dir)
	jar, err := fs.ReadFile(files, JarName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	written := readInventory(jar)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case written == nil:
		case entry.IsDir() && strings.HasPrefix(name+"/", filesFolder):
			return nil
		case entry.Type().IsRegular():
			if data, err := fs.ReadFile(files, name); err != nil || name == JarName || written[inventoryLine(name, data)] {
				return err
			}
		}
		return fmt.Errorf("%s holds %s, which is not as an export left it, so nothing was written: choose a new or empty folder",
			dir, name)
	})
}
