package asjava

import (
	"strings"

	"loaderlab/core/scenario"
)

// scopeTest writes the tests of whether the variable "name", of a class or of a resource, lies in a package or class.
type scopeTest struct {
	method string
	inJava string // how the names in java.* start
	called bool
}

func (t *scopeTest) test(scope string) string {
	if scope == "java" {
		return "name.startsWith(" + literal(t.inJava) + ")"
	}
	t.called = true
	return t.method + "(name, " + literal(scope) + ")"
}

// condition returns the test of whether a place is asked, after some other tests. It is empty if there is nothing to test.
func (t *scopeTest) condition(place scenario.Place, all ...string) string {
	var either []string
	for _, scope := range place.Only {
		either = append(either, t.test(scope))
	}
	if only := strings.Join(either, gap+"|| "); len(either) > 1 && len(all)+len(place.Except) > 0 {
		all = append(all, "("+only+")")
	} else if only != "" {
		all = append(all, only)
	}
	for _, scope := range place.Except {
		all = append(all, "!"+t.test(scope))
	}
	return strings.Join(all, gap+"&& ")
}

func (c *class) scopeMethods() {
	if c.classScopes.called {
		c.lines("", "/** A scope is a package or a class, and all within it. */",
			"static boolean within(String name, String scope) {",
			"return name.equals(scope)"+gap+`|| name.startsWith(scope + ".")`+gap+`|| name.startsWith(scope + "$");`,
			"}")
	}
	if c.fileScopes.called {
		c.lines("", "/** The same for a resource, whose name has slashes. */",
			"static boolean fileWithin(String name, String scope) {",
			"String path = scope.replace('.', '/');",
			`return name.equals(path + ".class")`+gap+`|| name.startsWith(path + "/")`+gap+`|| name.startsWith(path + "$");`,
			"}")
	}
}
