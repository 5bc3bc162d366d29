package explain

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
)

const (
	workingFolder = guestos.WorkDir + "/"
	// maxFiles bounds the search, as the command's working folder can be anything.
	maxFiles    = 5000
	maxJarBytes = 512 << 20
)

// member is a class file in a jar or a folder.
type member struct {
	entry  string // the jar, or the folder that is the root of its packages, within the working folder
	nested string // the jar within entry that holds it, if any
	path   string
	zipped *classpath.Member
}

func (m member) fileName() string  { return path.Base(m.entry) }
func (m member) className() string { return classfile.Dotted(strings.TrimSuffix(m.path, ".class")) }

func fileOf(class string) string { return classfile.Slashed(class) + ".class" }

// index lists the class files in the working folder. Nothing is read until a failure needs it.
type index struct {
	fs       *guestos.FS
	jars     map[string]*classpath.Entry
	bySimple map[string][]member // by simpleName
	files    int
	jarBytes int
}

// simpleName is what the names of near misses have in common.
func simpleName(class string) string {
	return strings.ToLower(class[strings.LastIndexAny(class, ".$")+1:])
}

func (x *index) build() {
	if x.bySimple == nil {
		x.jars, x.bySimple = map[string]*classpath.Entry{}, map[string][]member{}
		x.addFolder("")
	}
}

func (x *index) add(m member) {
	key := simpleName(m.className())
	x.bySimple[key] = append(x.bySimple[key], m)
}

// addFolder passes over whatever cannot be read.
func (x *index) addFolder(folder string) {
	names, _ := x.fs.ReadDir(workingFolder + folder)
	for _, name := range names {
		if x.files++; x.files > maxFiles || strings.HasPrefix(name, ".") {
			continue
		}
		switch name = folder + name; strings.ToLower(path.Ext(name)) {
		case ".class":
			x.addLoose(name)
		case ".jar", ".war", ".zip":
			if data, err := x.fs.View(workingFolder + name); err == nil && x.jarBytes < maxJarBytes {
				x.jars[name] = x.addJar(member{entry: name}, classpath.OpenJar(name, data, scenario.OldestTarget))
				continue
			}
			fallthrough
		default:
			x.addFolder(name + "/")
		}
	}
}

// addLoose finds the root of a class file's packages from the name inside it.
func (x *index) addLoose(name string) {
	data, _ := x.fs.ReadFile(workingFolder + name)
	if file, err := classfile.Parse(data); err == nil {
		if root, inPlace := strings.CutSuffix("/"+name, "/"+file.Name+".class"); inPlace {
			x.add(member{entry: path.Clean("." + root), path: file.Name + ".class"})
		}
	}
}

func (x *index) addJar(place member, jar *classpath.Entry) *classpath.Entry {
	x.jarBytes += len(jar.Data)
	for _, file := range jar.Members {
		if strings.HasSuffix(file.Name, ".class") {
			x.add(member{place.entry, place.nested, file.Name, file})
		} else if strings.HasSuffix(file.Name, ".jar") && place.nested == "" && x.jarBytes < maxJarBytes {
			x.addJar(member{entry: place.entry, nested: file.Name}, file.OpenNested(scenario.OldestTarget))
		}
	}
	return jar
}

// copies returns every class file that a path entry could supply for a name.
func (x *index) copies(class string) []member {
	x.build()
	return slices.DeleteFunc(slices.Clone(x.bySimple[simpleName(class)]), func(m member) bool { return m.nested != "" || m.path != fileOf(class) })
}

// nearest returns the class file that is most likely to be the one that was meant.
func (x *index) nearest(class string) (member, bool) {
	x.build()
	for _, isNear := range []func(name string) bool{
		func(name string) bool {
			return strings.EqualFold(strings.ReplaceAll(name, "$", "."), strings.ReplaceAll(class, "$", "."))
		},
		func(name string) bool {
			return strings.HasSuffix(name, "."+class) || strings.HasSuffix(class, "."+name)
		},
	} {
		for _, m := range x.bySimple[simpleName(class)] {
			if isNear(m.className()) {
				return m, true
			}
		}
	}
	return member{}, false
}

// covers reports whether one entry has a class of every name that another has.
func (x *index) covers(entry, other string) bool {
	for _, namesakes := range x.bySimple {
		for _, m := range namesakes {
			if sameEntry(m.entry, other) && !slices.ContainsFunc(namesakes, func(n member) bool { return sameEntry(n.entry, entry) && n.path == m.path }) {
				return false
			}
		}
	}
	return true
}

// within returns the first maxFiles class files of some path entries, in a fixed order.
func (x *index) within(entries []string) (members []member) {
	for _, namesakes := range x.bySimple {
		for _, m := range namesakes {
			if m.nested == "" && slices.ContainsFunc(entries, func(entry string) bool { return sameEntry(entry, m.entry) }) {
				members = append(members, m)
			}
		}
	}
	slices.SortFunc(members, func(a, b member) int { return cmp.Or(cmp.Compare(a.entry, b.entry), cmp.Compare(a.path, b.path)) })
	return members[:min(len(members), maxFiles)]
}

// jarsWith returns the jars that hold a file, in order of name.
func (x *index) jarsWith(name string) []string {
	x.build()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(x.jars)), func(jar string) bool {
		return x.jars[jar].Member(name) == nil && !slices.Contains(x.jars[jar].Folders, name)
	})
}

// droppedManifestLine returns what follows the last line break of a jar's manifest.
func (x *index) droppedManifestLine(jar string) string {
	if x.build(); x.jars[jar] == nil {
		return ""
	}
	return x.jars[jar].Manifest.Dropped
}

// impliesFolder reports whether a jar has files in a folder.
func (x *index) impliesFolder(jar, folder string) bool {
	if path.Ext(folder) != "" || strings.HasSuffix(jar, "/") {
		return false // a file's name, or a folder's search: not worth building the index for
	}
	x.build()
	return x.jars[jar] != nil && slices.ContainsFunc(x.jars[jar].Members, func(f *classpath.Member) bool { return strings.HasPrefix(f.Name, folder+"/") })
}
