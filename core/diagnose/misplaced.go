package diagnose

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"loaderlab/core/classpath"
)

// misplaced indexes files by their simple names, nested jars' among them. It is made when a class is first missing.
type misplaced struct {
	members []*classpath.Member
	keys    []uint64 // sorted; each is the simpleHash of a member above its index
	outer   map[*classpath.Entry]*classpath.Member
	// unreadable has the jars that loaders pass over, by the names that can be made out in them.
	unreadable map[string][]*classpath.Entry
}

// stray is a file that a loader was perhaps meant to find.
type stray struct {
	code   Code
	member *classpath.Member
	entry  *classpath.Entry // the one on a path that it lies in
	file   string           // within that
}

// simpleHash is equal for files whose names differ only in their folders, outer classes or letter case.
func simpleHash(file string) (hash uint32) {
	stem, isClass := strings.CutSuffix(file, ".class")
	for i := len(stem) - 1; i >= 0 && stem[i] != '/' && stem[i] != '\\' && (!isClass || stem[i] != '$' && stem[i] != '.'); i-- {
		hash = hash*31 + uint32(stem[i]|0x20)
	}
	return hash
}

func isNestedJar(m *classpath.Member) bool {
	return !m.Entry.Folder && strings.HasSuffix(m.Name, ".jar")
}

func newMisplaced(a *classpath.Arrangement) *misplaced {
	x := &misplaced{outer: map[*classpath.Entry]*classpath.Member{}, unreadable: map[string][]*classpath.Entry{}}
	for _, e := range a.Entries {
		if x.members = append(x.members, e.Members...); e.Err != nil {
			for _, name := range localNames(e.Data) {
				x.unreadable[name] = append(x.unreadable[name], e)
			}
		}
		for _, m := range e.Members {
			if isNestedJar(m) {
				nested := m.OpenNested(a.Release)
				x.outer[nested], x.members = m, append(x.members, nested.Members...)
			}
		}
	}
	x.keys = make([]uint64, len(x.members))
	for i, m := range x.members {
		x.keys[i] = uint64(simpleHash(m.Name))<<32 | uint64(i)
	}
	slices.Sort(x.keys)
	return x
}

// localNames returns the names in the headers before a jar's entries, which outlast the loss of its directory.
func localNames(jar []byte) (names []string) {
	const lengthAt, nameAt, longest = 22, 26, 1000 // from the end of the signature
	for header := range bytes.SplitSeq(jar, []byte("PK\x03\x04")) {
		if len(header) > nameAt {
			length := min(int(binary.LittleEndian.Uint16(header[lengthAt:])), len(header)-nameAt, longest)
			names = append(names, string(header[nameAt:][:length]))
		}
	}
	return names
}

// near returns the files that are almost the one asked for, each with the code of the mistake.
func (x *misplaced) near(file string) (strays []stray) {
	hash := uint64(simpleHash(file))
	for at, _ := slices.BinarySearch(x.keys, hash<<32); at < len(x.keys) && x.keys[at]>>32 == hash; at++ {
		m := x.members[uint32(x.keys[at])]
		s := stray{mistakeBetween(m.Name, file), m, m.Entry, m.Name}
		if outer := x.outer[m.Entry]; outer != nil && m.Name == file {
			s = stray{PackedForLaunch, m, outer.Entry, outer.Name + "!/" + m.Name}
		} else if outer != nil {
			continue
		}
		if s.code != "" {
			strays = append(strays, s)
		}
	}
	return strays
}

func mistakeBetween(name, wanted string) Code {
	folded := func(file string) string { return strings.ReplaceAll(strings.ReplaceAll(file, "$", "/"), ".", "/") }
	switch isBelow := strings.HasSuffix(name, "/"+wanted); {
	case name == wanted:
	case isBelow && isLaunchFolder(name):
		return PackedForLaunch
	case isBelow && strings.HasPrefix(name, classpath.Versions):
		return LostMultiRelease
	case strings.ReplaceAll(name, `\`, "/") == wanted:
		return BackslashNames
	case isBelow || strings.HasSuffix(wanted, "/"+name):
		return WrongPath
	case strings.EqualFold(folded(name), folded(wanted)):
		return NearMiss
	}
	return ""
}

func isLaunchFolder(name string) bool {
	return strings.HasPrefix(name, "BOOT-INF/classes/") || strings.HasPrefix(name, "WEB-INF/classes/")
}

// misplacedCopy returns the mistake of packaging that hides a class from a loader, or nil.
func (c *checker) misplacedCopy(missing spot) *stray {
	if c.misplaced == nil {
		c.misplaced = newMisplaced(c.Arrangement)
	}
	file := missing.class + ".class"
	for _, s := range c.misplaced.near(file) {
		if missing.loader.Sees(s.entry) && c.holdsClass(s, missing.class) {
			return &s
		}
	}
	for _, e := range c.misplaced.unreadable[file] {
		if missing.loader.Sees(e) {
			return &stray{code: UnreadableEntry, entry: e, file: file}
		}
	}
	return nil
}

// holdsClass tells a class in the wrong place from one that a shading tool has moved, and renamed.
func (c *checker) holdsClass(s stray, class string) bool {
	switch s.code {
	case WrongPath:
		return nameInside(s.member) == class
	case LostMultiRelease:
		release, _, _ := classpath.CutVersion(s.file)
		return !s.entry.Manifest.IsMultiRelease() && release <= c.Release
	}
	return true
}
