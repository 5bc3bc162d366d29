package stacktrace

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/diagnose"
	"loaderlab/core/explain"
	"loaderlab/core/scenario"
)

// Reading is what a trace says about its class-loading failure.
type Reading struct {
	// Error and Message are those of the exception that tells the most: as a rule, the last cause.
	Error, Message string
	Title          string
	Meaning        explain.Text
	// Class is the binary name of the class that is missing, doubled or changed, where the trace names it.
	Class  string
	Member string
	// Release is the Java release of the JVM that failed, where the trace tells it.
	Release int
	// Wants lists the jars that a check needs, to find the cause.
	Wants []Want

	codes []diagnose.Code // of the findings that can be its cause, the likeliest first
	about []string        // the classes, and packages with a final dot, of which such a finding speaks
}

// Want is a jar to ask the user for, known by a class in it.
type Want struct {
	Class string
	Jar   string // its name, where a logger has put that after a frame
	Why   string
}

// Read returns the first class-loading failure in some text, or nil if it has none.
func Read(text string) *Reading {
	text = clean(text[:min(len(text), MaxText)])
	var names []string
	for _, r := range rules() {
		names = append(names, r.errors...)
	}
	first := indexAny(text, names)
	if first < 0 {
		return nil
	}
	text = text[max(strings.LastIndex(text[:first], "\n")+1, first-1000):min(len(text), first+maxParsed)]
	for throws := parse(text); len(throws) > 0; {
		length := 1
		for length < len(throws) && throws[length].isCause {
			length++
		}
		if reading := readChain(throws[:length]); reading != nil {
			return reading
		}
		throws = throws[length:]
	}
	return nil
}

// readChain reads an exception and its causes.
func readChain(chain []*throw) (found *Reading) {
	for i, t := range chain {
		f := failure{throw: t, chain: chain, root: chain[len(chain)-1]}
		if i == len(chain)-1 {
			f.root = nil
		}
		// The VM wraps a loader's ClassNotFoundException, and the wrapper tells that compiled code needed the class.
		if reading := f.read(); reading != nil && (found == nil || t.simpleName() != "ClassNotFoundException" || found.Class != reading.Class) {
			found = reading
		}
	}
	return found
}

// failure is an exception that a rule is reading.
type failure struct {
	*throw
	Reading
	chain []*throw
	root  *throw // its last cause, if it has one
	// blameless is set if the code that met the error has no part in its cause.
	blameless bool
}

func (f *failure) read() *Reading {
	flat := strings.ReplaceAll(f.message, "\n", " ")
	for _, r := range rules() {
		if !slices.Contains(r.errors, f.simpleName()) {
			continue
		}
		pattern := r.compile()
		if at := pattern.FindStringIndex(flat); at != nil {
			firstLine, _, _ := strings.Cut(f.message, "\n")
			f.Error, f.Message = f.name, flat[:max(at[1], len(firstLine))]
			r.read(f, pattern.FindStringSubmatch(flat))
			if !f.blameless {
				f.want(f.caller(), "whose code met the error")
			}
			return &f.Reading
		}
	}
	return nil
}

// is names the failure and its class, in any spelling of the VM's.
func (f *failure) is(title, class string, codes ...diagnose.Code) {
	f.Title, f.Class, f.codes = title, binaryName(class), codes
	f.concerns(class)
}

func (f *failure) concerns(class string) {
	if class != "" {
		f.about = append(f.about, binaryName(class))
	}
}

func (f *failure) means(format string, args ...any) { f.Meaning = explain.Say(format, args...) }

// want asks for the jar of a class, unless that is the JDK's.
func (f *failure) want(class, why string) {
	class = binaryName(class)
	if class == "" || inJDK(class) || slices.ContainsFunc(f.Wants, func(w Want) bool { return w.Class == class }) {
		return
	}
	want := Want{Class: class, Why: why}
	for _, t := range f.chain {
		if at := slices.IndexFunc(t.frames, func(c frame) bool { return c.class == class && c.jar != "" }); at >= 0 {
			want.Jar = t.frames[at].jar
		}
	}
	f.Wants = append(f.Wants, want)
}

// caller returns the class nearest to the failure that is neither the JDK's nor a loader at work, or "".
func (f *failure) caller() string {
	for _, c := range f.frames {
		if !inJDK(c.class) && !strings.Contains(c.class, "ClassLoader") && !containsAny(c.method, "loadClass", "findClass", "defineClass") {
			return c.class
		}
	}
	return ""
}

func inJDK(class string) bool { return scenario.Covers([]string{"java", "jdk", "sun"}, class) }

// binaryName gives an array's element class.
func binaryName(name string) string {
	if element := strings.TrimLeft(name, "["); element != name {
		name = strings.TrimPrefix(element, "L")
	}
	return classfile.Dotted(strings.TrimRight(name, ";."))
}
