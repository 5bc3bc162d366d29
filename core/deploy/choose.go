package deploy

import (
	"bytes"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
)

// choosePreset goes by the kinds of bundle, and then by the API that they use.
func (a *application) choosePreset() *Preset {
	all := Presets()
	opening := func(k kind) []*Preset {
		return slices.DeleteFunc(slices.Clone(all), func(p *Preset) bool { return p.Opens != k })
	}
	switch {
	case len(a.bundles) == 0:
		return opening("")[0]
	case a.bundles[0].kind == boot, len(a.bundles) == 1 && len(a.loose) == 0 && a.bundles[0].start != "":
		return opening(boot)[0]
	}
	var modules []*bundle
	for _, b := range a.bundles {
		modules = append(append(modules, b), b.wars...)
	}
	server := a.bestSuited(opening(ear), modules)
	if slices.ContainsFunc(modules, func(b *bundle) bool { return b.kind == ear || a.lacks(b, server.Needs) }) {
		return server
	}
	return a.bestSuited(opening(war), modules)
}

// bestSuited compares presets by the application's own classes, then by the entry points in its libraries, and last by web.xml,
// which is often left as it was.
func (a *application) bestSuited(presets []*Preset, modules []*bundle) (best *Preset) {
	var bestScore []int
	for _, p := range presets {
		score := make([]int, 3)
		for _, b := range modules {
			for _, name := range b.own {
				score[0] += classesWith(a.open(name), p.Signs)
			}
			for _, class := range a.namedEntries(b, &p.Entries) {
				if slices.ContainsFunc(b.path, func(name string) bool {
					return holdsAny(a.open(name).Member(classfile.Slashed(class)+".class"), p.Signs)
				}) {
					score[1]++
				}
			}
			if descriptor := a.text(b.folder + "/" + webDescriptor); slices.ContainsFunc(p.Signs, func(sign string) bool { return strings.Contains(descriptor, sign) }) {
				score[2]++
			}
		}
		if slices.Compare(score, bestScore) > 0 {
			best, bestScore = p, score
		}
	}
	return best
}

// lacks reports whether a war's own classes use some packages, and its jars have none of those.
func (a *application) lacks(b *bundle, packages []string) bool {
	var folders []string
	for _, name := range packages {
		folders = append(folders, classfile.Slashed(name)+"/")
	}
	return slices.ContainsFunc(b.own, func(name string) bool { return classesWith(a.open(name), folders) > 0 }) &&
		!slices.ContainsFunc(b.path, func(name string) bool {
			return slices.ContainsFunc(a.open(name).Members, func(m *classpath.Member) bool {
				return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(m.Name, folder) })
			})
		})
}

func classesWith(e *classpath.Entry, texts []string) (count int) {
	for _, member := range e.Members {
		if member.Class() != "" && holdsAny(member, texts) {
			count++
		}
	}
	return count
}

func holdsAny(member *classpath.Member, texts []string) bool {
	if member == nil {
		return false
	}
	data, _ := member.Read() // then it holds nothing
	return slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(data, []byte(text)) })
}
