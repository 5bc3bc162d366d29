package asjava

import "loaderlab/core/scenario"

func (c *class) eagerField() {
	if len(c.loader.Eager) > 0 {
		c.use("java.util.HashMap", "java.util.Map")
		c.lines("private final Map<String, Class<?>> byShortName =" + gap + "new HashMap<>();")
	}
}

// defineEagerly writes the constructor's part.
func (c *class) defineEagerly() {
	if len(c.loader.Eager) == 0 {
		return
	}
	eager := scenario.Place{Only: c.loader.Eager}
	c.lines("// Define these classes now, without asking anyone.")
	for _, name := range c.tabled() {
		if eager.Covers(name) {
			c.lines("define(" + literal(name) + ");")
		}
	}
	c.lines("for (URL entry : path) {", "for (String name :"+gap+"classesIn(Path.of(entry.toURI()))) {")
	c.when(c.classScopes.condition(eager), "define(name);")
	c.lines("}", "}")
}

func (c *class) answerShortName() {
	if len(c.loader.Eager) > 0 {
		c.when("byShortName.containsKey(name)", "return byShortName.get(name);")
	}
}

func (c *class) eagerMethods() {
	if len(c.loader.Eager) == 0 {
		return
	}
	c.use("java.io.IOException", "java.nio.file.Files", "java.nio.file.Path", "java.util.List", "java.util.stream.Stream",
		"java.util.zip.ZipEntry", "java.util.zip.ZipFile")
	c.lines("", "private void define(String name)"+gap+"throws ClassNotFoundException {",
		"// An earlier class may have needed it as a supertype.",
		"Class<?> type = findLoadedClass(name);")
	c.when("type == null", "type = findClass(name);")
	c.lines("int dot = name.lastIndexOf('.');", "byShortName.putIfAbsent(name.substring(dot + 1), type);", "}")

	c.lines("", "private static List<String> classesIn(Path entry)"+gap+"throws IOException {")
	c.when("Files.isDirectory(entry)",
		"try (Stream<Path> files = Files.walk(entry)) {",
		"return classNames(files.map(entry::relativize)"+joint+".map(Path::toString).sorted());",
		"}")
	c.lines("try (ZipFile jar = new ZipFile(entry.toFile())) {",
		"return classNames("+joint+"jar.stream().map(ZipEntry::getName));",
		"}", "}")

	c.lines("", "private static List<String> classNames("+joint+"Stream<String> files) {",
		`return files.filter(f -> f.endsWith(".class"))`+joint+`.map(f -> f.substring(0, f.lastIndexOf('.')))`+
			joint+`.map(f -> f.replace('/', '.'))`+joint+`.map(f -> f.replace('\\', '.')).toList();`,
		"}")
}
