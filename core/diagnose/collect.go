package diagnose

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/classpath"
	"loaderlab/core/explain"
	"loaderlab/core/trace"
)

// MaxOthers bounds the list of what a finding also covers.
const MaxOthers = 50

// group is what the parts of one finding have in common.
type group struct {
	code Code
	a, b *classpath.Entry
	name string
}

// The ranks of what no entry point reaches, which follow those of each reach.
const (
	rankOfPackaging = int(unreached)*1000 + iota*1000
	rankOfUnreached
	rankOfOverlap
	rankOfRemark
)

func compareFindings(a, b *Finding) int {
	severities := []Severity{Error, Warning, Note}
	return cmp.Or(slices.Index(severities, a.Severity)-slices.Index(severities, b.Severity), a.rank-b.rank, a.order-b.order)
}

// add makes an item part of a finding, which speaks of the item that matters most. Only then is describe called.
func (c *checker) add(g group, severity Severity, rank int, item string, describe func(*Finding)) {
	next, f := Finding{Code: g.code, Severity: severity, rank: rank, order: c.added, item: item}, c.groups[g]
	c.added++
	leads := f == nil || compareFindings(&next, f) < 0
	if f == nil {
		f = &Finding{}
		c.groups[g], c.report.Findings = f, append(c.report.Findings, f)
	}
	if next.items = f.items; leads {
		*f = next
		describe(f)
	}
	f.items = append(f.items, item)
}

// listOthers fills in what the finding covers besides the item that it speaks of.
func (f *Finding) listOthers() {
	seen := map[string]bool{f.item: true, "": true}
	f.Count = 1
	for _, item := range f.items {
		if !seen[item] {
			if seen[item], f.Count = true, f.Count+1; len(f.Others) < MaxOthers {
				f.Others = append(f.Others, item)
			}
		}
	}
	f.items = nil
}

func (c *checker) finish() *Report {
	for _, f := range c.report.Findings {
		f.listOthers()
		for _, phrase := range slices.Concat(f.Message, f.Fix) {
			if phrase.Role == trace.LoaderName && !slices.Contains(f.Loaders, phrase.Text) {
				f.Loaders = append(f.Loaders, phrase.Text)
			}
		}
	}
	slices.SortFunc(c.report.Findings, compareFindings)
	c.report.Jars, c.report.Target = len(c.Entries), c.Release
	return &c.report
}

// about names the jars that a finding involves. Any may be nil.
func (f *Finding) about(entries ...*classpath.Entry) {
	for _, e := range entries {
		if e != nil && !slices.Contains(f.Jars, e.Path) {
			f.Jars = append(f.Jars, e.Path)
		}
	}
}

func say(format string, args ...any) explain.Text {
	for i, arg := range args {
		switch arg := arg.(type) {
		case *classpath.Loader:
			args[i] = explain.Loader(arg.Name)
		case *classpath.Entry:
			args[i] = titled(arg, arg.Version())
		case int:
			args[i] = words(strconv.Itoa(arg))
		}
	}
	return explain.Say(format, args...)
}

func words(text string) explain.Text { return explain.Text{{Text: text}} }

// titled names a jar, with its version unless the name shows that.
func titled(e *classpath.Entry, version string) explain.Text {
	name := explain.Say("{}", e.Path)
	if version == "" || strings.Contains(path.Base(e.Path), version) {
		return name
	}
	return append(name, words(" ("+version+")")...)
}

func counted(count int, one, many string) explain.Text {
	if count == 1 {
		return words("1 " + one)
	}
	return words(strconv.Itoa(count) + " " + many)
}

// onPath returns an edit of a loader's path, or nil if there is nothing to edit.
func onPath(l *classpath.Loader, label string, edit func(path []string) []string) *explain.Change {
	changed := edit(slices.Clone(l.Path))
	if l.System || l.Name == trace.Bootstrap && len(l.Path) == 0 || slices.Equal(changed, l.Path) {
		return nil
	}
	return &explain.Change{Label: label, Paths: map[string][]string{l.Name: changed}}
}

func without(path []string, e *classpath.Entry) []string {
	return slices.DeleteFunc(path, func(each string) bool { return each == e.Path })
}

func putLast(l *classpath.Loader, e *classpath.Entry) *explain.Change {
	return onPath(l, "Put "+e.Path+" on "+l.Name, func(path []string) []string { return append(without(path, e), e.Path) })
}

func putFirst(l *classpath.Loader, e *classpath.Entry) *explain.Change {
	return onPath(l, "Put "+e.Path+" first on "+l.Name, func(path []string) []string { return slices.Insert(without(path, e), 0, e.Path) })
}

// takeOff offers nothing unless the loader would still find each class of the entry elsewhere.
func takeOff(a *classpath.Arrangement, l *classpath.Loader, e *classpath.Entry) *explain.Change {
	others := append(l.Asked(), l)
	for _, m := range e.Members {
		if m.Class() != "" && !slices.ContainsFunc(a.Copies(m.Name), func(other *classpath.Member) bool {
			return slices.ContainsFunc(others, func(holder *classpath.Loader) bool { return holder.Holds(other.Entry) && (holder != l || other != m) })
		}) {
			return nil
		}
	}
	return onPath(l, "Take "+e.Path+" off "+l.Name, func(path []string) []string { return without(path, e) })
}
