// Package source compiles the Java sources that a scenario carries, with the real javac, into its jars and folders.
package source

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
)

// Build brings the units of a scenario up to date, and returns copies of them. given are its other jars and folders.
// A unit is compiled only if its sources have changed, or something that they may use. One that fails keeps
// the classes that it had, and so do those that use it. The error is the compiler's.
func Build(s *scenario.Scenario, given []*archive.Entry, compile Compiler) ([]scenario.Unit, Problems, error) {
	b := builder{s: s, given: given, compile: compile, units: map[string]*unit{}}
	built := slices.Clone(s.Sources)
	for i := range built {
		b.units[built[i].Into] = newUnit(&built[i])
	}
	for i := range built {
		if err := b.build(b.units[built[i].Into]); err != nil {
			return nil, nil, err
		}
	}
	return built, b.problems, nil
}

// IsBuilt reports whether Build would have nothing to compile.
func IsBuilt(s *scenario.Scenario, given []*archive.Entry) bool {
	_, problems, err := Build(s, given, func(Request) (Result, error) { return Result{}, errors.ErrUnsupported })
	return err == nil && problems == nil
}

type builder struct {
	s        *scenario.Scenario
	given    []*archive.Entry
	compile  Compiler
	units    map[string]*unit
	problems Problems
}

type progress int

const (
	waiting progress = iota
	begun
	done
	failed
)

type unit struct {
	*scenario.Unit
	sources  []File
	outlines []Outline
	progress progress
}

func newUnit(declared *scenario.Unit) *unit {
	u := &unit{Unit: declared}
	for _, name := range slices.Sorted(maps.Keys(u.Files)) {
		if IsJava(name) {
			text := Tidy(u.Files[name])
			u.sources, u.outlines = append(u.sources, File{name, text}), append(u.outlines, Scan(name, text))
		}
	}
	return u
}

func (b *builder) build(u *unit) error {
	if u.progress != waiting {
		return nil
	}
	u.progress = begun
	names, err := b.classPath(u)
	if err != nil {
		u.progress, b.problems = failed, append(b.problems, Problem{Unit: u.Into, Message: err.Error(), Error: true})
		return nil
	}
	needed := b.needs(u, map[*unit]bool{u: true})
	for _, name := range names {
		if other := b.units[name]; needed[other] {
			if err := b.build(other); err != nil || other.progress == failed {
				u.progress = failed
				return err
			}
		}
	}
	request, against := b.request(u, names, needed)
	if key := request.Key(); len(u.sources) == 0 {
		u.Compiled = nil
	} else if u.Compiled == nil || u.Compiled.Key != key && u.Compiled.Key != request.keyFor8() {
		result, err := b.compile(request)
		for _, problem := range result.Problems {
			problem.Unit = u.Into
			b.problems = append(b.problems, problem)
		}
		if err != nil || result.Problems.Fails() {
			u.progress = failed
			return err
		}
		u.Compiled, result.Compiled.Key, result.Compiled.Against = &result.Compiled, key, against
	}
	u.progress = done
	return nil
}

// needs adds the units whose classes a unit may use, directly or through others. Where several declare
// a name, only the first on its class path counts, as for javac.
func (b *builder) needs(u *unit, found map[*unit]bool) map[*unit]bool {
	names, _ := b.classPath(u) // build reports a fault
	declared := map[string]bool{}
	for _, name := range append([]string{u.Into}, names...) {
		other := b.units[name]
		if other == nil {
			continue
		}
		mentioned := false
		for _, outline := range other.outlines {
			outline.Types = slices.DeleteFunc(slices.Clone(outline.Types), func(name string) bool {
				hidden := declared[outline.Qualified(name)]
				declared[outline.Qualified(name)] = true
				return hidden
			})
			mentioned = mentioned || other != u && slices.ContainsFunc(u.outlines, func(o Outline) bool { return o.mentions(&outline) })
		}
		if mentioned && !found[other] {
			found[other] = true
			b.needs(other, found)
		}
	}
	return found
}

// request lays out what a unit is compiled against. Of units that use each other, the later one reads the earlier's sources.
func (b *builder) request(u *unit, names []string, needed map[*unit]bool) (r Request, against []string) {
	r = Request{Release: b.s.Release(), Sources: u.sources, Files: map[string][]byte{}}
	add := func(to *[]string, e *archive.Entry) {
		if e != nil && len(e.Files) > 0 {
			root := path.Join(e.Digest(), path.Base(e.Name))
			*to = append(*to, root)
			for name, data := range e.Files {
				r.Files[root+strings.TrimPrefix(name, e.Name)] = data
			}
		}
	}
	add(&r.ClassPath, archive.Named(b.given, u.Into))
	usesGiven := b.usesGiven(needed)
	for _, name := range names {
		before := len(r.ClassPath) + len(r.SourcePath)
		switch other := b.units[name]; {
		case !needed[other]:
		case other.progress == begun:
			add(&r.SourcePath, other.tree())
		case other.Compiled != nil:
			add(&r.ClassPath, folderOf("classes", other.Compiled.Classes))
		}
		if usesGiven {
			add(&r.ClassPath, archive.Named(b.given, name))
		}
		if len(r.ClassPath)+len(r.SourcePath) > before {
			against = append(against, name)
		}
	}
	return r, against
}

// usesGiven reports whether some units may use any of the given classes, or are added to them.
func (b *builder) usesGiven(units map[*unit]bool) bool {
	words := map[string]bool{}
	for u := range units {
		for _, outline := range u.outlines {
			maps.Copy(words, outline.words)
		}
	}
	return slices.ContainsFunc(b.given, func(e *archive.Entry) bool {
		return words["requires"] || units[b.units[e.Name]] ||
			slices.ContainsFunc(e.Classes, func(class string) bool { return words[simpleName(class)] })
	})
}

// tree returns the sources under the names by which javac looks for their types.
func (u *unit) tree() *archive.Entry {
	files := map[string][]byte{}
	for i, outline := range u.outlines {
		for _, name := range outline.Types {
			files[strings.ReplaceAll(outline.Qualified(name), ".", "/")+".java"] = []byte(plainSpaces(u.sources[i].Text))
		}
	}
	return folderOf("sources", files)
}

func folderOf(name string, files map[string][]byte) *archive.Entry {
	folder := &archive.Entry{Name: name, Folder: true, Files: map[string][]byte{}}
	for file, data := range files {
		folder.Files[name+"/"+file] = data
	}
	return folder
}

// Key stands for all that the result depends on.
func (r *Request) Key() string {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q %q", r.ClassPath, r.SourcePath) // a hash takes any write
	if r.Release != 0 && r.Release != scenario.Release {
		_, _ = fmt.Fprintf(hash, " for %d ", r.Release)
	}
	for _, file := range r.Sources {
		_, _ = fmt.Fprintf(hash, "%q %d %s", file.Name, len(file.Text), file.Text)
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// keyFor8 is the Key of the same request for Java 8, whose classes run on every release.
func (r Request) keyFor8() string {
	r.Release = 8
	return r.Key()
}
