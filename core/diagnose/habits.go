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
	imports map[string]bool
}

func (c *checker) habitsOf(e *classpath.Entry) *habits {
	if c.habits[e] == nil {
		h := &habits{probed: map[string]bool{}, handled: map[string]bool{}, users: map[string]map[string]bool{}}
		for _, m := range e.Members {
			if m.Class() != "" && !strings.Contains(m.Name, "$") {
				h.classes++
			}
		}
		c.habits[e] = h
	}
	return c.habits[e]
}

func (h *habits) read(file *classfile.File, l *classpath.Loader) {
	for index := range uint16(file.Pool.Len()) {
		if text := file.Pool.String(index); text != "" && strings.Contains(text, ".") && isClassName(text) {
			if name := classfile.Slashed(text); l.Find(name+".class").Loader == nil {
				h.probed[libraryOf(name, file.Name)] = true
			}
		}
	}
}

func (h *habits) needs(missing string, user *classpath.Member) {
	library := libraryOf(missing, user.Name)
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

// libraryOf is familyOf, with one more segment where a project's module needs another of its own.
func libraryOf(class, user string) string {
	family := familyOf(class)
	if rest := class[min(len(class), len(family)+1):]; family == familyOf(user) && strings.Contains(rest, "/") {
		return class[:len(family)+1+strings.IndexByte(rest, '/')]
	}
	return family
}
