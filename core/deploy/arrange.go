package deploy

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// arranger builds a preset's loaders for an application.
type arranger struct {
	*application
	*Preset
	s *scenario.Scenario
}

// arrange makes the scenario. It looks for a main class only if asked to.
func (a *application) arrange(p *Preset, findsMain bool) *scenario.Scenario {
	r := arranger{a, p, &scenario.Scenario{Version: scenario.Version}}
	hosts, users := r.sortLoose()
	if p.Host != nil {
		host := *p.Host
		host.Path = hosts
		r.s.Loaders = append(r.s.Loaders, host)
	}
	if p.Opens == war || p.Opens == ear {
		r.addWebLoaders(users)
		return r.s
	}
	parts := r.parts(users)
	for _, part := range parts {
		name := p.Application.Name
		if len(parts) > 1 {
			name = r.nameOf(part)
		}
		r.add(p.Application, name, part)
	}
	if p.Neighbours {
		r.introduce(r.s.Loaders[1:])
	}
	if findsMain && p.Entries.Program {
		r.addProgram()
	}
	if p.Restarts {
		host, restart := &r.s.Loaders[0], &r.s.Loaders[1]
		host.Path, restart.Path = restart.Path, parts[0].own
	}
	return r.s
}

// sortLoose tells the host's own jars from the user's. They are all that lie beside a war, or else those in a folder with
// one of the host's marks. Where that would leave the user nothing, they are only the marked ones after the first.
func (r arranger) sortLoose() (hosts, users []string) {
	if len(r.bundles) > 0 && (r.Opens == war || r.Opens == ear) {
		return r.loose, nil
	}
	isMarked := func(name string) bool {
		return slices.ContainsFunc(r.Marks, func(class string) bool { return r.has(name, class) })
	}
	folders := map[string]bool{}
	for _, name := range r.loose {
		folders[path.Dir(name)] = folders[path.Dir(name)] || isMarked(name)
	}
	mixed := len(r.bundles) == 0 && !slices.ContainsFunc(r.loose, func(name string) bool { return !folders[path.Dir(name)] })
	for i, name := range r.loose {
		if mixed && i > 0 && isMarked(name) || !mixed && folders[path.Dir(name)] {
			hosts = append(hosts, name)
		} else {
			users = append(users, name)
		}
	}
	return hosts, users
}

func (r arranger) addWebLoaders(users []string) {
	if len(users) > 0 {
		r.add(r.Application, r.Application.Name, r.asBundle(users))
	}
	for _, b := range r.bundles {
		if b.kind != ear {
			r.add(r.Application, r.nameOf(b), b)
			continue
		}
		pattern := r.Application
		pattern.Parent = r.add(scenario.Loader{}, r.nameOf(b), b)
		for _, inner := range b.wars {
			r.add(pattern, r.nameOf(inner), inner)
		}
	}
}

// asBundle takes the folders on a path, or else its first jar, for the application's own code.
func (r arranger) asBundle(names []string) *bundle {
	own := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !r.isFolder(name) })
	if len(own) == 0 {
		own = slices.Clone(names[:min(1, len(names))])
	}
	return &bundle{path: names, own: own}
}

// parts divides the user's files among loaders. Files without entry points stay with those before them.
func (r arranger) parts(users []string) (parts []*bundle) {
	var names []string
	for _, b := range r.bundles {
		names = slices.Concat(names, b.all(), b.provided)
	}
	if names = append(names, users...); r.Apart == "" {
		return []*bundle{r.asBundle(names)}
	}
	var current []string
	hasEntries := false
	for len(names) > 0 {
		n := 1
		for r.Apart == "folder" && path.Dir(names[0]) != "." && n < len(names) && path.Dir(names[n]) == path.Dir(names[0]) {
			n++
		}
		starts := len(r.entriesOf(r.asBundle(names[:n]), &r.Entries)) > 0
		if starts && hasEntries {
			parts, current = append(parts, r.asBundle(current)), nil
		}
		current, names, hasEntries = append(current, names[:n]...), names[n:], hasEntries || starts
	}
	return append(parts, r.asBundle(current))
}

// nameOf returns a free name for the loader of a bundle, a plugin's folder or a jar, without its version.
func (r arranger) nameOf(b *bundle) string {
	file := b.folder
	if file == "" {
		if file = b.path[0]; r.Apart == "folder" && path.Dir(file) != "." {
			file = strings.TrimSuffix(path.Dir(file), "/lib")
		}
	}
	name := path.Base(file)
	for _, ending := range []string{".jar", ".war", ".ear", "_war", "_ear", "_jar"} {
		name, _, _ = strings.Cut(name, ending)
	}
	words := strings.Split(name, "-")
	if version := slices.IndexFunc(words, func(word string) bool { return word != "" && unicode.IsDigit(rune(word[0])) }); version > 0 {
		name = strings.Join(words[:version], "-")
	}
	if name == "." || new(scenario.Scenario).CheckName(name) != nil {
		name = r.Application.Name
	}
	for plain, n := name, 2; r.s.HasLoader(name); n++ {
		name = plain + "-" + strconv.Itoa(n)
	}
	return name
}

func (r arranger) add(pattern scenario.Loader, name string, b *bundle) string {
	l := pattern
	l.Name, l.Path, l.Entries, l.Places = name, b.path, r.entriesOf(b, &r.Entries), slices.Clone(l.Places)
	for i := range l.Places {
		keepOwn(&l.Places[i], l.Entries)
	}
	if r.Host != nil {
		l.Parent = cmp.Or(l.Parent, r.Host.Name)
	}
	if name != trace.App && l.Places == nil {
		l.Policy = cmp.Or(l.Policy, scenario.ParentFirst)
	}
	r.s.Loaders = append(r.s.Loaders, l)
	return name
}

// keepOwn takes a plugin's own packages out of an import, or the host would seem to provide them.
// Maven's plugins lie below org.apache.maven.plugin, which they import.
func keepOwn(place *scenario.Place, entries []string) {
	for _, own := range entries {
		if place.Ask != scenario.FromLoader || len(place.Only) == 0 || !place.Covers(own) {
			continue
		}
		if around := classfile.Dotted(classfile.PackageOf(classfile.Slashed(own))); !slices.Contains(place.Only, around) {
			own = around
		}
		place.Except = append(slices.Clip(place.Except), own)
	}
}

// addProgram finds where the application starts.
func (r arranger) addProgram() {
	l := &r.s.Loaders[len(r.s.Loaders)-1]
	var main string
	switch {
	case len(r.bundles) > 0:
		main = r.bundles[0].start
	case !slices.Contains(l.Path, r.program):
	case r.open(r.program).Manifest.Main["main-class"] != "":
		main = classfile.Dotted(r.open(r.program).Manifest.Main["main-class"])
	default:
		l.Entries = append(l.Entries, mainClasses(r.open(r.program))...)
	}
	if isClassName(main) {
		r.s.Steps = append(r.s.Steps, scenario.Step{Do: scenario.Main, Loader: l.Name, Class: main})
	}
}

// introduce lets each plugin ask the others for their packages. It asks for none that it has itself, so no request goes round.
func (r arranger) introduce(plugins []scenario.Loader) {
	packages := make([][]string, len(plugins))
	for i, l := range plugins {
		packages[i] = r.outermostPackages(l.Path[0])
	}
	for i := range plugins {
		for j, other := range plugins {
			only := slices.DeleteFunc(slices.Clone(packages[j]), func(scope string) bool {
				return scenario.Covers(packages[i], scope) || slices.ContainsFunc(packages[i], func(own string) bool { return strings.HasPrefix(own, scope+".") })
			})
			if len(only) > 0 && len(plugins[i].Places) < scenario.MaxPlaces {
				plugins[i].Places = append(plugins[i].Places, scenario.Place{Ask: scenario.FromLoader, Loader: other.Name, Only: only})
			}
		}
	}
}

func (r arranger) outermostPackages(jar string) (outermost []string) {
	var all []string
	for _, member := range r.open(jar).Members {
		all = append(all, classfile.Dotted(classfile.PackageOf(member.Class())))
	}
	slices.Sort(all)
	for _, name := range slices.Compact(all) {
		if isClassName(name) && !scenario.Covers(outermost, name) {
			outermost = append(outermost, name)
		}
	}
	return outermost
}
