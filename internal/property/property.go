// Package property generates scenarios, together with their jars, for a test that compares Loaderlab with HotSpot.
//
// A scenario's jars hold parts of several versions of one small program. Its class files are written directly,
// because javac would take longer than both JVMs together.
package property

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/export"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

type dice struct{ *rand.Rand }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

func pick[T any](d dice, items []T) T { return items[d.IntN(len(items))] }

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

const address = "http://localhost/jars/"

// generator builds one scenario.
type generator struct {
	*program
	scenario scenario.Scenario
	files    export.Folder
	jars     []string
	versions []map[string][]byte // class files by class name
	values   map[string]*class   // what each kept value should be
}

// Generate returns the scenario for a seed and a release, and the files of its folder.
func Generate(seed uint64, release int) (*scenario.Scenario, export.Folder, error) {
	g := &generator{program: newProgram(dice{rand.New(rand.NewPCG(seed, 0))}), files: export.Folder{}, values: map[string]*class{}}
	g.scenario.Java = release
	versions := [][]*class{g.classes, g.revise(), g.revise()}
	for _, c := range slices.Concat(versions...) {
		for _, m := range c.methods {
			g.everProtected[m.rank] = g.everProtected[m.rank] || m.flags&protected != 0
		}
	}
	for version, classes := range versions {
		files := map[string][]byte{}
		for _, c := range classes {
			files[c.name] = g.compile(c, version+1)
		}
		g.versions = append(g.versions, files)
	}
	for i := range 3 + g.IntN(3) {
		if err := g.addJar(i); err != nil {
			return nil, nil, err
		}
	}
	g.addLoaders()
	for _, name := range []string{trace.Bootstrap, trace.Platform} {
		if release == 8 && g.chance(20) {
			g.scenario.Loaders = append(g.scenario.Loaders, scenario.Loader{Name: name, Path: []string{pick(g.dice, g.jars[1:])}})
		}
	}
	for count := 20 + g.IntN(20); len(g.scenario.Steps) < count; {
		g.addStep()
	}
	return &g.scenario, g.files, nil
}

// addJar packs some packages of one version. The first jar has them all.
func (g *generator) addJar(index int) (err error) {
	version, jar := pick(g.dice, g.versions), export.Folder{}
	chosen := filter(packages(), func(string) bool { return index == 0 || g.chance(65) })
	for _, c := range g.classes {
		pkg, _, _ := strings.Cut(c.name, "/")
		if version[c.name] != nil && slices.Contains(chosen, pkg) && g.chance(93) {
			jar[c.name+".class"] = version[c.name]
		}
	}
	for _, provider := range g.instancesOf(g.service().name) {
		if name := g.serviceFile(); jar[provider.name+".class"] != nil && g.chance(40) {
			jar[name] = append(jar[name], provider.binaryName()+"\n"...)
		}
	}
	name := fmt.Sprintf("j%d.jar", index)
	g.jars = append(g.jars, name)
	g.files[name], err = archive.Zip(jar)
	return err
}

func (g *generator) service() *class     { return g.classes[0] }
func (g *generator) serviceFile() string { return "META-INF/services/" + g.service().binaryName() }

func (g *generator) path() []string {
	path := []string{pick(g.dice, g.jars)}
	for g.chance(40) {
		path = append(path, pick(g.dice, g.jars))
	}
	if g.chance(40) {
		path = append(path, g.jars[0])
	}
	return path
}

func (g *generator) scopes() []string {
	scopes := []string{pick(g.dice, packages())}
	if g.chance(40) {
		scopes = append(scopes, pick(g.dice, g.classes).binaryName())
	}
	return scopes
}

func (g *generator) anyLoader() string {
	if g.chance(3) {
		return pick(g.dice, []string{trace.Bootstrap, trace.Platform})
	}
	return pick(g.dice, g.scenario.Loaders).Name
}

func (g *generator) addLoaders() {
	g.files["own/"+ownLoaderName+".class"] = ownLoader()
	s := &g.scenario
	s.Loaders = []scenario.Loader{{Name: trace.App, Path: []string{"own"}}}
	if g.chance(75) {
		s.Loaders[0].Path = append(g.path(), "own")
	}
	if g.chance(4) {
		s.Serve = map[string]string{address: "."}
	}
	for i := range 2 + g.IntN(4) {
		s.Loaders = append(s.Loaders, scenario.Loader{Name: string(rune('a' + i)), Parent: g.anyLoader(), Path: g.path()})
	}

	// Policies come last, so that loaders can import from each other. One that makes a cycle is drawn again.
	for i := range s.Loaders[1:] {
		l := &s.Loaders[i+1]
		plain := *l
		for *l = g.withPolicy(plain); s.Validate() != nil; {
			*l = g.withPolicy(plain)
		}
	}
}

func (g *generator) withPolicy(l scenario.Loader) scenario.Loader {
	// The library words a conflict between modules in an order that changes from run to run, so there is only one module.
	hasLayer := slices.ContainsFunc(g.scenario.Loaders, func(other scenario.Loader) bool { return other.Kind() == scenario.Layer })
	switch roll := g.IntN(100); {
	case roll < 1 && g.scenario.Java != 8: // there, the launcher of an export asks it for the main class
		return scenario.Loader{Name: l.Name, Class: ownLoaderName, System: true}
	case roll < 7:
		l.Class = ownLoaderName
		return l
	case roll < 13 && !hasLayer:
		l.Path, l.Modules = l.Path[:1], []string{strings.TrimSuffix(l.Path[0], ".jar")}
		return l
	case roll < 28:
		l.Places = g.places()
	default:
		g.choosePreset(&l)
	}
	if g.chance(10) {
		l.Eager = g.scopes()
	}
	if c := pick(g.dice, g.classes); g.chance(20) {
		if data := pick(g.dice, g.versions)[c.name]; data != nil {
			file := "table/" + l.Name + ".bin"
			g.files[file], l.Table = data, map[string]string{c.binaryName(): file}
		}
	}
	if g.scenario.Serve != nil && g.chance(60) {
		l.Path = append([]string{address + l.Path[0]}, l.Path[1:]...)
	}
	return l
}

func (g *generator) choosePreset(l *scenario.Loader) {
	l.Policy = pick(g.dice, append(scenario.Policies(), scenario.ChildFirst))
	if l.Policy != scenario.ParentFirst && g.chance(50) {
		l.Shared = g.scopes()
	}
	if g.chance(35) {
		l.Imports = map[string]string{}
		for _, scope := range g.scopes() {
			l.Imports[scope] = g.anyLoader()
		}
	}
}

func (g *generator) places() []scenario.Place {
	places := []scenario.Place{{Ask: scenario.FromParent}, {Ask: scenario.FromPath}, {Ask: scenario.FromLoader, Loader: g.anyLoader()}}
	for i := range places {
		if g.chance(30) {
			places[i].Except = g.scopes()
		} else if i > 0 && g.chance(30) {
			places[i].Only = g.scopes()
		}
	}
	g.Shuffle(len(places), func(i, j int) { places[i], places[j] = places[j], places[i] })
	return places
}
