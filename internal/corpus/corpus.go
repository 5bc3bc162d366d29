// Package corpus reads the real class files on this machine, for tests.
package corpus

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"loaderlab/core/library/jimage"
	"loaderlab/internal/jdk"
)

// JDK returns the class files of JDK 25 by their names in its image, such as /java.base/java/lang/Object.class.
func JDK() (map[string][]byte, error) {
	tools, err := jdk.Find()
	if err != nil {
		return nil, err
	}
	image, err := os.ReadFile(filepath.Join(tools.Home, "lib", "modules"))
	if err != nil {
		return nil, err
	}
	index, err := jimage.NewIndex(image)
	if err != nil {
		return nil, err
	}
	classes := map[string][]byte{}
	for name, resource := range index.All() {
		if strings.HasSuffix(name, ".class") {
			classes[name] = image[resource.Offset:][:resource.Size]
		}
	}
	return classes, nil
}

// DebianJars returns the path of each installed jar, without the links that give most of them a second name.
func DebianJars() (paths []string) {
	all, _ := filepath.Glob("/usr/share/java/*.jar") // only a malformed pattern fails
	for _, path := range all {
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
			paths = append(paths, path)
		}
	}
	return paths
}

// Jar returns the class files in a jar by the names of their entries.
func Jar(path string) (map[string][]byte, error) {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer jar.Close()
	classes := map[string][]byte{}
	for _, entry := range jar.File {
		if strings.HasSuffix(entry.Name, ".class") {
			if classes[entry.Name], err = fs.ReadFile(jar, entry.Name); err != nil {
				return nil, err
			}
		}
	}
	return classes, nil
}
