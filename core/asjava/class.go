package asjava

import (
	"slices"
	"strings"
	"unicode"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// class writes one loader's source. Its comments hold only identifiers, so that no user's text can end one.
type class struct {
	writer
	name      string
	loader    *scenario.Loader
	routes    []route
	suppliers []supplier

	classScopes, fileScopes scopeTest
	asksBootForResources    bool
}

// supplier is another loader, which the constructor receives and keeps in a field.
type supplier struct{ loader, field string }

func newClass(l *scenario.Loader, name string) *class {
	c := &class{
		name: name, loader: l, routes: routesOf(l.SearchOrder()),
		classScopes: scopeTest{method: "within", inJava: "java."}, fileScopes: scopeTest{method: "fileWithin", inJava: "java/"},
	}
	for _, r := range c.routes {
		if r.Ask == scenario.FromLoader && !c.isBoot(r) && c.fieldOf(r.Loader) == "" {
			field := identifier(r.Loader, unicode.ToLower, func(field string) bool {
				return slices.ContainsFunc(c.suppliers, func(s supplier) bool { return s.field == field })
			})
			c.suppliers = append(c.suppliers, supplier{r.Loader, field})
		}
	}
	return c
}

func (c *class) fieldOf(loader string) string {
	for _, s := range c.suppliers {
		if s.loader == loader {
			return s.field
		}
	}
	return ""
}

// isBoot reports whether a route leads to the bootstrap loader, which has no object to call.
func (c *class) isBoot(r route) bool {
	return r.Loader == trace.Bootstrap || r.Ask == scenario.FromParent && c.loader.Parent == trace.Bootstrap
}

// receiver returns the expression for the other loader that a route asks.
func (c *class) receiver(r route) string {
	if r.Ask == scenario.FromParent {
		return "getParent()"
	}
	return c.fieldOf(r.Loader)
}

func (c *class) source() string {
	c.use("java.net.URL", "java.net.URLClassLoader")
	c.lines("public class "+c.name+gap+"extends URLClassLoader {", "static {", "registerAsParallelCapable();", "}")
	c.fields()
	c.constructor()
	c.loadClass()
	c.findClass()
	c.eagerMethods()
	c.resourceMethods()
	c.scopeMethods()
	c.lines("}")
	return c.file()
}

func (c *class) fields() {
	c.tableField()
	if len(c.suppliers)+len(c.loader.Eager) > 0 {
		c.lines("")
	}
	for _, s := range c.suppliers {
		c.lines("private final ClassLoader " + s.field + ";")
	}
	c.eagerField()
}

func (c *class) constructor() {
	parameters, throws := []string{"URL[] path", "ClassLoader parent"}, ""
	for _, s := range c.suppliers {
		parameters = append(parameters, "ClassLoader "+s.field)
	}
	if len(c.loader.Eager) > 0 {
		throws = gap + "throws Exception"
	}
	c.lines("", "public "+c.name+"("+strings.Join(parameters, ","+gap)+")"+throws+" {",
		"super("+literal(c.loader.Name)+","+gap+"path, parent);")
	for _, s := range c.suppliers {
		c.lines("this." + s.field + " =" + gap + s.field + ";")
	}
	c.defineEagerly()
	c.lines("}")
}

func (c *class) loadClass() {
	c.lines("", "@Override", "protected Class<?> loadClass(String name, boolean resolve)"+gap+"throws ClassNotFoundException {")
	c.answerShortName()
	c.lines("synchronized (getClassLoadingLock(name)) {",
		"// A loader gives the same answer every time.",
		"Class<?> loaded = findLoadedClass(name);")
	c.when("loaded != null", "return loaded;")
	answered := false
	for _, r := range c.routes {
		comment, call := c.askForClass(r)
		body := []string{"return " + call + ";"}
		// Class.forName words a miss in another way than a parent does.
		passesMissOn := r.last && (r.Ask != scenario.FromParent || !c.isBoot(r))
		if !passesMissOn {
			body = []string{"try {", body[0], "} catch (ClassNotFoundException e) {", "// Not there, so go on.", "}"}
		}
		c.lines("// " + comment)
		c.when(c.classScopes.condition(r.Place), body...)
		answered = passesMissOn && r.isUnlimited()
	}
	if !answered {
		c.lines("throw new ClassNotFoundException(name);")
	}
	c.lines("}", "}")
}

func (c *class) askForClass(r route) (comment, call string) {
	switch {
	case r.Ask == scenario.FromPath:
		return "Search this loader's own path.", "findClass(name)"
	case c.isBoot(r):
		return "Ask the bootstrap loader, which is null.", "Class.forName(name, false, null)"
	case r.Ask == scenario.FromParent:
		comment = "Ask the parent."
	default:
		comment = "Ask " + c.receiver(r) + "."
	}
	return comment, c.receiver(r) + joint + ".loadClass(name)"
}
