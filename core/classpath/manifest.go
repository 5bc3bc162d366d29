package classpath

import (
	"net/url"
	"path"
	"strings"
)

const maxQuoted = 200

// Section holds a manifest's attributes, with their names in lower case.
type Section map[string]string

// Manifest is a jar's manifest or signature file, as the JDK reads it.
type Manifest struct {
	Main  Section
	Named map[string]Section
	// Dropped is the start of a last attribute that has no line end, which the JDK ignores.
	Dropped string
}

// ParseManifest reads what it can of a manifest.
func ParseManifest(text string) Manifest {
	m := Manifest{Main: Section{}, Named: map[string]Section{}}
	unixLines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	section := m.Main
	for line := range strings.Lines(strings.ReplaceAll(unixLines, "\n ", "")) {
		name, value, _ := strings.Cut(line, ": ")
		switch value = strings.TrimSpace(value); {
		case line == "\n":
			section = nil
		case !strings.HasSuffix(line, "\n"):
			m.Dropped = strings.ToValidUTF8(strings.TrimSpace(line[:min(len(line), maxQuoted)]), "")
		case section == nil:
			section = Section{}
			m.Named[value] = section
		default:
			section[strings.ToLower(name)] = value
		}
	}
	return m
}

// IsMultiRelease reports whether the jar's versioned entries count.
func (m Manifest) IsMultiRelease() bool { return strings.EqualFold(m.Main["multi-release"], "true") }

// Seals reports whether all classes of a package, named with slashes, must come from this jar.
func (m Manifest) Seals(pkg string) bool {
	sealed, isSet := m.Named[pkg+"/"]["sealed"]
	if !isSet {
		sealed = m.Main["sealed"]
	}
	return strings.EqualFold(sealed, "true")
}

// ClassPath returns the jars and folders that the manifest adds to the path.
func (e *Entry) ClassPath() []string { return References(e.Path, e.Manifest.Main["class-path"]) }

// References returns the paths that the value of a jar's Class-Path stands for.
func References(jar, classPath string) (paths []string) {
	for reference := range strings.FieldsSeq(classPath) {
		name, err := url.PathUnescape(strings.TrimPrefix(reference, "file:"))
		switch {
		case err != nil || strings.Contains(name, ":"):
		case path.IsAbs(name):
			paths = append(paths, path.Clean(name))
		default:
			paths = append(paths, path.Join(path.Dir(jar), name))
		}
	}
	return paths
}
