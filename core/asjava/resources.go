package asjava

import (
	"slices"

	"loaderlab/core/scenario"
)

// resourceMethods makes resources follow the order of classes, unless ClassLoader's own methods do that.
func (c *class) resourceMethods() {
	if r := c.routes; len(r) == 2 && r[0].Ask == scenario.FromParent && r[1].Ask == scenario.FromPath && r[0].isUnlimited() && r[1].isUnlimited() {
		return
	}
	c.use("java.io.IOException", "java.util.Enumeration")
	// The first routes can answer outright. The others each add to an answer.
	firstShared := slices.IndexFunc(c.routes, func(r route) bool { return !r.sole })
	if firstShared < 0 {
		firstShared = len(c.routes)
	}
	sole, shared := c.routes[:firstShared], c.routes[firstShared:]

	c.lines("", "// Resources follow the same order as classes.", "@Override", "public URL getResource(String name) {")
	if !c.answerOutright(sole, "Resource") {
		c.firstResource(shared)
	}
	c.lines("}", "", "@Override", "public Enumeration<URL> getResources(String name)"+gap+"throws IOException {")
	if !c.answerOutright(sole, "Resources") {
		c.allResources(shared)
	}
	c.lines("}")
	if c.asksBootForResources {
		c.lines("", "/** Has no resources itself, so it finds bootstrap's. */",
			"private static class Boot extends ClassLoader {", "static final Boot LOADER = new Boot();", "", "Boot() {", "super(null);", "}", "}")
	}
}

// answerOutright reports whether the routes leave no name unanswered.
func (c *class) answerOutright(routes []route, noun string) bool {
	for _, r := range routes {
		c.when(c.fileScopes.condition(r.Place), "return "+c.askForResource(r, noun)+";")
	}
	return slices.ContainsFunc(routes, route.isUnlimited)
}

func (c *class) firstResource(routes []route) {
	if len(routes) == 0 {
		c.lines("return null;")
		return
	}
	if first := routes[0]; first.isUnlimited() {
		c.lines("URL url = " + c.askForResource(first, "Resource") + ";")
	} else {
		c.lines("URL url = null;")
		c.when(c.fileScopes.condition(first.Place), "url = "+c.askForResource(first, "Resource")+";")
	}
	for _, r := range routes[1:] {
		c.when(c.fileScopes.condition(r.Place, "url == null"), "url = "+c.askForResource(r, "Resource")+";")
	}
	c.lines("return url;")
}

func (c *class) allResources(routes []route) {
	c.use("java.util.Collections")
	if len(routes) == 0 {
		c.lines("return Collections.emptyEnumeration();")
		return
	}
	c.use("java.util.ArrayList", "java.util.List")
	c.lines("List<URL> urls = new ArrayList<>();")
	for _, r := range routes {
		c.when(c.fileScopes.condition(r.Place), "urls.addAll(Collections.list("+joint+c.askForResource(r, "Resources")+"));")
	}
	c.lines("return Collections.enumeration(urls);")
}

func (c *class) askForResource(r route, noun string) string {
	switch {
	case r.Ask == scenario.FromPath:
		return "find" + noun + "(name)"
	case c.isBoot(r):
		c.asksBootForResources = true
		return "Boot.LOADER.get" + noun + "(name)"
	}
	return c.receiver(r) + ".get" + noun + "(name)"
}
