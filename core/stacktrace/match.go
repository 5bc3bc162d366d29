package stacktrace

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/diagnose"
)

// Match returns the index of the finding that is the failure's cause, or -1 if the report has none.
func (r *Reading) Match(report *diagnose.Report) int {
	best, highest := -1, 0
	for i, finding := range report.Findings {
		if score := r.score(finding); score > highest {
			best, highest = i, score
		}
	}
	return best
}

// InJars reports whether the cause of such a failure can be a finding at all.
func (r *Reading) InJars() bool { return len(r.codes) > 0 }

// score is 0 unless a finding is of the right kind and speaks of the right class.
func (r *Reading) score(f *diagnose.Finding) (score int) {
	const sameError, sameMember, sameClass = 1000, 100, 50
	if r.Message != "" && strings.HasSuffix(f.Throws, r.Error+": "+r.Message) {
		score += sameError
	}
	kind, names := slices.Index(r.codes, f.Code), namesIn(f)
	isCut := f.Count > len(f.Others)+1 // it lists only some of what it covers
	covers := len(r.about) == 0 || slices.ContainsFunc(names, r.isAbout) || isCut && slices.ContainsFunc(f.Others, r.sharesPackage)
	if kind < 0 || !covers {
		return score
	}
	if r.Member != "" {
		if slices.ContainsFunc(names, func(name string) bool { return strings.HasSuffix("."+name, "."+r.Member) }) {
			score += sameMember
		} else if f.Code == diagnose.MissingMember && !isCut {
			return score
		}
	}
	if r.Class != "" && f.Class == r.Class {
		score += sameClass
	}
	return score + len(r.codes) - kind
}

// isAbout reports whether a name is one of the failure's classes, a member of one, or in one of its packages.
func (r *Reading) isAbout(name string) bool {
	return slices.ContainsFunc(r.about, func(subject string) bool {
		return strings.HasPrefix(name+".", strings.TrimSuffix(subject, ".")+".")
	})
}

func (r *Reading) sharesPackage(class string) bool {
	dot := strings.LastIndex(r.Class, ".")
	return dot > 0 && strings.HasPrefix(class, r.Class[:dot+1])
}

// namesIn returns the words of a finding, among which are its classes and members. Of its chain, only the end fails.
func namesIn(f *diagnose.Finding) []string {
	texts := append([]string{f.Class, f.Throws, f.Message.String()}, f.Others...)
	if len(f.Chain) > 0 {
		texts = append(texts, f.Chain[len(f.Chain)-1].Class)
	}
	return strings.FieldsFunc(classfile.Dotted(strings.Join(texts, " ")), func(c rune) bool { return strings.ContainsRune(` '"(),:;[]`, c) })
}
