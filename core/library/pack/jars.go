package pack

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/library"
	"loaderlab/core/library/zipdir"
)

// AddJDK8 adds the files of a JDK 8 that Java code reads at run time, with an index for each jar.
func (c *Content) AddJDK8(home fs.FS, version string) error {
	roots := []string{"jre/lib/security", "lib/tools.jar", "lib/ct.sym"}
	for _, pattern := range []string{"*.jar", "*.properties", "*.dat", "*.data", "meta-index", "ext/*"} {
		names, _ := fs.Glob(home, "jre/lib/"+pattern) // only a malformed pattern fails
		roots = append(roots, names...)
	}
	for _, root := range roots {
		// That is Azul's agent for reporting to its cloud, and no part of OpenJDK.
		if path.Base(root) == "crs-agent.jar" {
			continue
		}
		if err := c.AddTree("", home, root); err != nil {
			return err
		}
	}
	packages := map[string]bool{}
	for _, file := range slices.Clone(c.files) {
		if path.Ext(file.Name) == ".jar" {
			if err := c.indexJar(file, packages); err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
		}
	}
	slices.Sort(c.cuts)
	return errors.Join(
		c.Add(library.PackagesName, []byte(strings.Join(slices.Sorted(maps.Keys(packages)), "\n"))),
		c.Add("release", fmt.Appendf(nil, "JAVA_VERSION=%q\nJAVA_RUNTIME_VERSION=%[1]q\n", version)),
	)
}

// indexJar adds a jar's index, notes its packages, and lets cold chunks end between its entries and between its records.
func (c *Content) indexJar(file library.Entry, packages map[string]bool) error {
	jar, err := zipdir.Open(bytes.NewReader(c.bytes(file.Span)), file.Size)
	if err != nil {
		return err
	}
	mark := ""
	if path.Dir(file.Name) == path.Dir(library.BootJarName) {
		mark = "+"
	}
	for _, record := range jar.Records() {
		entry, err := jar.EntryAt(record)
		if err != nil {
			return err
		}
		c.cuts = append(c.cuts, file.Offset+entry.Header, file.Offset+jar.Directory+record)
		if name := string(entry.Name); path.Ext(name) == ".class" && !strings.HasPrefix(name, "META-INF/") {
			packages[mark+path.Dir(name)] = true
		}
	}
	return c.Add(library.IndexFolder+file.Name, jar.Encode())
}
