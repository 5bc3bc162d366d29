package deploy

import (
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
)

// matcher finds, among the given jars and folders, those that another machine's paths stand for.
type matcher struct {
	shelf
	given   []string
	missing []string
}

// commonEnd counts the names with which two paths both end.
func commonEnd(a, b string) (count int) {
	for a != "." && a != "/" && b != "." && path.Base(a) == path.Base(b) {
		a, b, count = path.Dir(a), path.Dir(b), count+1
	}
	return count
}

// best returns the given file with a path's name that also shares most of its folders, or "".
func (m *matcher) best(written string) (found string) {
	most := 0
	for _, name := range m.given {
		if count := commonEnd(written, name); count > most {
			found, most = name, count
		}
	}
	return found
}

// matchPath matches a class path. Its working folder is the one that holds the main class.
func (m *matcher) matchPath(list, main string) []string {
	var written []string
	entries := SplitPath(list)
	for _, entry := range entries {
		holder := func(name string) bool { return m.isFolder(name) && m.has(name, main) }
		switch entry = slashed(entry); {
		case entry != ".":
			written = append(written, entry)
		case slices.ContainsFunc(m.given, holder):
			written = append(written, m.given[slices.IndexFunc(m.given, holder)])
		case len(entries) == 1 || !slices.ContainsFunc(m.given, func(name string) bool { return m.has(name, main) }):
			written = append(written, archive.LooseFolder)
		}
	}
	return m.match(written)
}

// matchModules matches a module path, on which a folder stands for its jars unless it is a module itself.
func (m *matcher) matchModules(list string) []string {
	var written []string
	for _, entry := range SplitPath(list) {
		if entry = slashed(entry); !hasExtension(entry, ".jar") && !m.exists(m.best(entry)+"/module-info.class") {
			entry += "/*"
		}
		written = append(written, entry)
	}
	return m.match(written)
}

// match returns what stands for each path. A file goes to the path that it fits best, and wildcards take the rest.
func (m *matcher) match(written []string) (names []string) {
	claims := map[string]string{}
	for _, entry := range written {
		if name := m.best(entry); name != "" && (claims[name] == "" || commonEnd(entry, name) > commonEnd(claims[name], name)) {
			claims[name] = entry
		}
	}
	for _, entry := range written {
		found := m.expand(entry, claims)
		if name := m.best(entry); claims[name] == entry {
			found = []string{name}
		} else if found == nil {
			found = []string{m.noteMissing(entry)}
		}
		for _, name := range found {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// expand returns a wildcard's jars: those in a folder of its name or, failing any, those that came in no folder and are not named.
func (m *matcher) expand(wildcard string, claims map[string]string) (jars []string) {
	if !strings.Contains(path.Base(wildcard), "*") {
		return nil
	}
	most := 0
	for _, name := range m.given {
		count := commonEnd(path.Dir(wildcard), path.Dir(name))
		if !matchesWildcard(path.Base(wildcard), path.Base(name)) || count == 0 && (claims[name] != "" || path.Dir(name) != "." && path.Dir(wildcard) != ".") {
			continue
		}
		if count > most {
			jars, most = nil, count
		}
		if count == most {
			jars = append(jars, name)
		}
	}
	slices.Sort(jars)
	return jars
}

// noteMissing returns the name under which a file waits on the path: as much of its end as tells it from others.
func (m *matcher) noteMissing(written string) string {
	names := slices.DeleteFunc(strings.Split(strings.ReplaceAll(written, ":", "_"), "/"), func(name string) bool { return name == "" || name == ".." })
	start := max(len(names)-2, 0)
	if hasExtension(written, ".jar", ".war") && !strings.Contains(written, "*") {
		start = len(names) - 1
	}
	for start > 0 && (m.exists(path.Join(names[start:]...)) || slices.Contains(m.missing, path.Join(names[start:]...))) {
		start--
	}
	name := path.Join(names[start:]...)
	if name == "" {
		name = archive.LooseFolder
	}
	m.missing = append(m.missing, name)
	return name
}
