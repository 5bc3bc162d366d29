package diagnose

import (
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
)

// offerComponents reaches the classes that jars list for Sisu and Plexus, if the container itself is reached.
// Maven and its plugins are wired in this way, so no reference leads to most of their code.
func (k *walk) offerComponents(l *classpath.Loader) {
	if container := k.loaders[l].Loaded("org/eclipse/sisu/space/SpaceModule"); container == nil || !k.initialized[container] {
		return
	}
	for _, e := range l.Search {
		var names []string
		if index := e.Member("META-INF/sisu/javax.inject.Named"); index != nil {
			names = providersIn(index)
		}
		if descriptor := e.Member("META-INF/plexus/components.xml"); descriptor != nil {
			text, _ := descriptor.Read() // then it lists nothing
			for _, rest := range strings.Split(string(text), "<implementation>")[1:] {
				name, _, _ := strings.Cut(rest, "<")
				names = append(names, strings.TrimSpace(name))
			}
		}
		for _, name := range names {
			k.perhaps(func() { k.inject(l, classfile.Slashed(name)) })
		}
	}
}

func (k *walk) inject(l *classpath.Loader, name string) {
	if l.Find(name+".class").Member == nil {
		return
	}
	at := k.start(k.loaders[l])
	c, f := k.load(k.loaders[l], name, "")
	if k.fails(at, f) || c.CheckInstantiable() != nil {
		return
	}
	// A container looks at every field and constructor for what to inject.
	if k.reflect(at, c, c.File.Fields, func(*classfile.Member) bool { return true }) && k.reflect(at, c, c.File.Methods, isConstructor) {
		k.construct(at, c)
	}
}
