package classpath

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// Found is a loader's answer for a file.
type Found struct {
	// Loader is the one that has the file, or nil if none does.
	Loader *Loader
	// Member is nil if the file is the JDK's own or is Provided.
	Member   *Member
	Provided bool
	// Guessed is set if the search has passed through a Guessed loader.
	Guessed bool
}

// IsJDK reports whether the file is one of the JDK's own.
func (f Found) IsJDK() bool { return f.Loader != nil && f.Member == nil && !f.Provided }

// search is one request on its way through the loaders.
type search struct {
	file   string
	class  string // with slashes; "" for a resource
	dotted string // made when a place needs it
	copies []*Member
	// visit returns true to end the search.
	visit   func(Found) bool
	guessed bool
	modular bool
}

// Find returns what the loader's policy leads to for a class file or resource.
func (l *Loader) Find(file string) (found Found) {
	s := l.newSearch(file, func(f Found) bool {
		found = f
		return true
	})
	s.ask(l)
	found.Guessed = s.guessed
	return found
}

// FindAll returns each copy of a resource that getResources would, once.
func (l *Loader) FindAll(file string) (members []*Member) {
	s := l.newSearch(file, func(f Found) bool {
		if f.Member != nil && !slices.Contains(members, f.Member) {
			members = append(members, f.Member)
		}
		return false
	})
	s.ask(l)
	return members
}

func (l *Loader) newSearch(file string, visit func(Found) bool) search {
	class, isClass := strings.CutSuffix(file, ".class")
	if !isClass {
		class = ""
	}
	return search{file: file, class: class, copies: l.arrangement.copies[file], visit: visit}
}

func (s *search) name() string {
	if s.dotted == "" {
		s.dotted = classfile.Dotted(strings.TrimSuffix(s.file, ".class"))
	}
	return s.dotted
}

func (s *search) ask(l *Loader) (ended bool) {
	s.guessed = s.guessed || l.Guessed
	if len(l.Eager) > 0 && s.class != "" && scenario.Covers(l.Eager, s.name()) && s.askPath(l) {
		return true
	}
	for _, p := range l.places {
		switch {
		case len(p.Only)+len(p.Except) > 0 && !p.Covers(s.name()):
		case p.loader == nil && s.askPath(l), p.loader != nil && s.ask(p.loader):
			return true
		}
	}
	return false
}

func (s *search) askPath(l *Loader) (ended bool) {
	if s.class != "" && (l.Name == trace.Bootstrap || l.Name == trace.Platform) {
		var has bool
		if has, s.modular = l.arrangement.JDK(l.Name, s.class); has {
			return s.visit(Found{Loader: l})
		}
	}
	if s.modular && scenario.IsBuiltIn(l.Name) {
		return false
	}
	if m := l.table[s.file]; m != nil && s.visit(Found{Loader: l, Member: m}) {
		return true
	}
	for after := -1; len(l.Search) > 0; {
		var next *Member
		nextRank := len(l.Search)
		for _, m := range s.copies {
			if rank, isOnPath := l.rank[m.Entry]; isOnPath && rank > after && rank < nextRank {
				next, nextRank = m, rank
			}
		}
		if after = nextRank; next == nil {
			break
		} else if s.visit(Found{Loader: l, Member: next}) {
			return true
		}
	}
	return len(l.provides) > 0 && s.class != "" && scenario.Covers(l.provides, s.name()) && s.visit(Found{Loader: l, Provided: true})
}
