package diagnose

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/loading"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// ownCode tells the application's classes from those of its libraries, which have more that is optional.
// It holds the families of the entry points in each jar.
type ownCode map[*classpath.Entry]map[string]bool

func (o ownCode) add(s spot) {
	if o[s.entry()] == nil {
		o[s.entry()] = map[string]bool{}
	}
	o[s.entry()][strings.Clone(familyOf(s.class))] = true
}

func (o ownCode) exists() bool { return len(o) > 0 }

func (o ownCode) has(s spot) bool {
	const mostUnshaded = 500
	e := s.entry()
	return e != nil && o.exists() && (e.Folder || o[e] != nil && (len(e.Members) < mostUnshaded || o[e][familyOf(s.class)]))
}

func (k *walk) fromEntryPoints() {
	for _, l := range k.Loaders {
		k.createLoader(l)
	}
	s := script{walk: k, values: map[string]kept{}}
	for _, step := range k.Scenario.Steps {
		if step.Do == scenario.Replace || step.Do == scenario.Recreate {
			break // the arrangement is another from here on
		}
		s.perform(step)
		k.drain(certain)
	}
	for _, l := range k.Loaders {
		for _, name := range l.Entries {
			k.enterClass(l, name)
		}
	}
	k.drain(possible)
	for _, l := range k.Loaders {
		if k.isApplication() {
			k.offerProviders(l)
			k.offerComponents(l)
		}
	}
	k.drain(guarded)
	k.report.Reached = len(k.initialized)
}

// isApplication reports whether more may run than the steps spell out, as frameworks do under a main method or a host.
func (k *walk) isApplication() bool {
	return slices.ContainsFunc(k.Scenario.Steps, func(step scenario.Step) bool { return step.Do == scenario.Main }) ||
		slices.ContainsFunc(k.Loaders, func(l *classpath.Loader) bool { return len(l.Entries) > 0 })
}

func (k *walk) start(l *loading.Loader, steps ...scenario.Step) *way {
	k.current, k.guessed = use{}, false
	return &way{origin: &origin{l, steps}}
}

// byName loads a class for an entry point. It returns nil if that fails.
func (k *walk) byName(at *way, l *loading.Loader, name string) *loading.Class {
	c, f := k.load(l, classfile.Slashed(name), "")
	if f != nil && f.code == MissingClass && f.user.class == "" {
		f = f.asNotFound()
	}
	if k.fails(at, f) {
		return nil
	}
	if s := k.spotOf(c); s.member != nil {
		k.own.add(s)
	}
	return c
}

func (k *walk) noteEntry(name string) {
	if name != "" && !k.noted[name] {
		k.noted[name], k.report.Entries = true, append(k.report.Entries, name)
	}
}

// createLoader reaches what a loader does before any step.
func (k *walk) createLoader(l *classpath.Loader) {
	if l.Class != "" {
		from := k.loaders[k.Loader(trace.App)]
		if l.From != "" {
			from = k.loaders[k.Loader(l.From)]
		}
		k.byName(k.start(from), from, l.Class)
	}
	for _, e := range l.Search {
		for _, m := range e.Members {
			if class := m.Class(); len(l.Eager) > 0 && class != "" && scenario.Covers(l.Eager, classfile.Dotted(class)) {
				_, f := k.load(k.loaders[l], class, "")
				k.fails(k.start(k.loaders[l]), f)
			}
		}
	}
}

// enterClass takes a class for one that a host creates, and of which it may call any method.
func (k *walk) enterClass(l *classpath.Loader, name string) {
	k.noteEntry(name)
	at := k.start(k.loaders[l])
	c := k.byName(at, k.loaders[l], name)
	if c == nil || !k.initialize(at, c) {
		return
	}
	k.create(at, c)
	k.enter(at, mainOf(c))
	k.perhaps(func() {
		if c.CheckInstantiable() == nil {
			k.instantiate(at, c)
		}
		k.enterAll(at, c, classfile.Public|classfile.Protected)
	})
}

func mainOf(c *loading.Class) *loading.Method {
	if m := c.LookUpMethod("main", "([Ljava/lang/String;)V"); m != nil {
		return m
	}
	return c.LookUpMethod("main", "()V")
}
