package classpath

import (
	"iter"
	"net/url"
	"path"
	"strings"
)

const (
	maxQuoted   = 200
	longestLine = 511 // the JDK reads a line and its end into 512 bytes
	longestName = 70
)

// Section holds a manifest's attributes, with their names in lower case.
type Section map[string]string

// Manifest is a jar's manifest or signature file, as the JDK reads it.
type Manifest struct {
	Main  Section
	Named map[string]Section
	// Dropped is the start of a last attribute that has no line end, which the JDK ignores.
	Dropped string
	// Fault says why the JDK refuses the whole manifest, if it does.
	Fault string
}

// ParseManifest reads what it can of a manifest.
func ParseManifest(text string) Manifest {
	m := Manifest{Main: Section{}, Named: map[string]Section{}}
	unixLines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for line := range strings.Lines(unixLines) {
		if len(strings.TrimSuffix(line, "\n")) > longestLine {
			m.refuse("a line is too long", line)
		}
	}
	section := m.Main
	// A space continues the line before it, unless that is empty.
	for line := range strings.Lines(strings.NewReplacer("\n\n ", "\n\n ", "\n ", "").Replace(unixLines)) {
		line, isEnded := strings.CutSuffix(line, "\n")
		name, value, isAttribute := strings.Cut(line, ": ")
		switch name = strings.ToLower(name); {
		case line == "":
			section = nil
		case !isEnded:
			m.Dropped = quote(line)
		case !isAttribute || !isAttributeName(name):
			m.refuse("a line is not an attribute", line)
		case section == nil && name != "name":
			m.refuse("a section does not start with Name", line)
		case section == nil:
			if m.Named[value] == nil { // sections of one name add up
				m.Named[value] = Section{}
			}
			section = m.Named[value]
		case name == "main-class": // the launcher trims this one. In any other, a space at the end counts.
			section[name] = strings.TrimSpace(value)
		default:
			section[name] = value
		}
	}
	return m
}

func (m *Manifest) refuse(fault, line string) {
	if m.Fault == "" {
		m.Fault = fault + ": " + quote(line)
	}
}

func quote(line string) string {
	return strings.ToValidUTF8(strings.TrimSpace(line[:min(len(line), maxQuoted)]), "")
}

func isAttributeName(lowerCase string) bool {
	return lowerCase != "" && len(lowerCase) <= longestName && strings.Trim(lowerCase, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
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
	for name := range ReferencesByKind(jar, classPath) {
		paths = append(paths, name)
	}
	return paths
}

// ReferencesByKind yields each path with whether it is written as a folder. Only then does a loader take it for one.
func ReferencesByKind(jar, classPath string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for reference := range strings.FieldsFuncSeq(classPath, func(c rune) bool { return c == ' ' || c == '\t' || c == '\f' }) {
			if scheme, rest, found := strings.Cut(reference, ":"); found && !strings.Contains(scheme, "/") {
				if reference = rest; !strings.EqualFold(scheme, "file") {
					continue
				}
			}
			name, err := url.PathUnescape(reference)
			if err != nil {
				continue
			}
			_, last := path.Split(name)
			if !path.IsAbs(name) {
				name = path.Dir(jar) + "/" + name
			}
			if !yield(path.Clean(name), last == "" || last == "." || last == "..") {
				return
			}
		}
	}
}
