package diagnose

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
)

// habits is what a jar shows of the missing libraries that it can do without. They go by libraryOf.
type habits struct {
	probed  map[string]bool            // it has the name of one of their classes in a string
	handled map[string]bool            // it catches the error
	users   map[string]map[string]bool // its top-level classes that need them
	classes int                        // all its top-level classes
	classpath.Declarations
}

func (c *checker) habitsOf(e *classpath.Entry) *habits {
	if c.habits[e] == nil {
		h := &habits{probed: map[string]bool{}, handled: map[string]bool{}, users: map[string]map[string]bool{}, Declarations: e.Declarations()}
		for _, m := range e.Members {
			if m.Class() != "" && !strings.Contains(m.Name, "$") {
				h.classes++
			}
		}
		c.habits[e] = h
	}
	return c.habits[e]
}

// probes returns the classes that a class file names in strings, and that its loader does not find.
func probes(file *classfile.File, l *classpath.Loader) (absent []string) {
	for index := range uint16(file.Pool.Len()) {
		if text := file.Pool.String(index); text != "" && isClassName(text) && strings.Contains(text, ".") {
			if name := classfile.Slashed(text); l.Find(name+".class").Loader == nil {
				absent = append(absent, name)
			}
		}
	}
	return absent
}

// isBehindProbe reports whether one of the last branches on a way lies in a class that tests for some absent class.
// What it tests for need not be what is missing: an integration brings libraries of its own.
func (w *world) isBehindProbe(at *way) bool {
	for range nearGuard + 1 {
		if at == nil || at.method == nil {
			break
		} else if at.reach == possible && len(probes(at.class.File, w.declared[at.class.Loader])) > 0 {
			return true
		}
		at = at.from
	}
	return false
}

func (h *habits) needs(library string, user *classpath.Member) {
	if h.users[library] == nil {
		h.users[library] = map[string]bool{}
	}
	topLevel, _, _ := strings.Cut(user.Class(), "$")
	h.users[library][topLevel] = true
}

// familyOf returns the start of a class's name that the packages of one project usually share.
func familyOf(class string) string {
	const longestDomain = 3
	domain, rest, _ := strings.Cut(class, "/")
	owner, _, _ := strings.Cut(rest, "/")
	end, segments := 0, 2
	// Companies and foundations have many projects, and most others under org and net are one.
	if len(domain) <= longestDomain && domain != "org" && domain != "net" ||
		slices.Contains([]string{"apache", "eclipse", "codehaus", "jboss", "glassfish", "sonatype", "jetbrains"}, owner) {
		segments++
	}
	for i := 0; i < len(class) && segments > 0; i++ {
		if class[i] == '/' {
			end, segments = i, segments-1
		}
	}
	return class[:end]
}

// libraryOf returns the package that stands for the library of a missing class: its family or, where some of that is
// there, the outermost package of which nothing is. What the JDK once had is apart from its neighbours.
func (c *checker) libraryOf(class string) string {
	if former := formerPart(class); former != nil {
		return former.name
	}
	library, pkg := familyOf(class), classfile.PackageOf(class)
	for library != pkg && len(c.WithPackage(library)) > 0 {
		next, _, _ := strings.Cut(pkg[len(library)+1:], "/")
		library = pkg[:len(library)+1+len(next)]
	}
	return strings.Clone(library)
}
