package asjava

import (
	"maps"
	"slices"
)

func (c *class) tabled() []string { return slices.Sorted(maps.Keys(c.loader.Table)) }

func (c *class) tableField() {
	classes := c.tabled()
	if len(classes) == 0 {
		return
	}
	c.use("java.util.Map")
	c.lines("", "/** The files of classes that are not found by name. */", "static final Map<String, String> TABLE = Map.ofEntries(")
	c.depth++
	for i, name := range classes {
		end := ","
		if i == len(classes)-1 {
			end = ");"
		}
		c.lines("Map.entry(" + literal(name) + "," + gap + literal(c.loader.Table[name]) + ")" + end)
	}
	c.depth--
}

func (c *class) findClass() {
	if len(c.loader.Table) == 0 {
		return
	}
	c.use("java.io.File", "java.io.IOException", "java.nio.file.Files", "java.security.CodeSigner", "java.security.CodeSource")
	c.lines("", "@Override", "protected Class<?> findClass(String name)"+gap+"throws ClassNotFoundException {")
	c.when("!TABLE.containsKey(name)", "return super.findClass(name);")
	c.lines("try {",
		"File file = new File(TABLE.get(name));",
		"byte[] bytes = Files.readAllBytes(file.toPath());",
		"URL url = file.getCanonicalFile().toURI().toURL();",
		"return defineClass(name, bytes, 0, bytes.length,"+gap+"new CodeSource(url, (CodeSigner[]) null));",
		"} catch (IOException e) {",
		"throw new ClassNotFoundException(name, e);",
		"}", "}")
}
