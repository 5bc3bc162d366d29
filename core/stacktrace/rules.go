package stacktrace

import (
	"regexp"
	"slices"
	"strings"
)

// rule reads one wording of a failure. The first that fits is used.
type rule struct {
	errors []string // their simple names
	// pattern is a regular expression for the message, in which % captures a class's name and ~ a member's.
	pattern string
	read    func(f *failure, match []string)
}

func on(errors, pattern string, read func(*failure, []string)) rule {
	return rule{strings.Split(errors, "|"), pattern, read}
}

func (r rule) compile() *regexp.Regexp {
	const class, member = `(\[*[\pL\pN_$][\pL\pM\pN\p{Sc}_./-]*;?)`, `([\pL\pM\pN\p{Sc}_<>]+)`
	return regexp.MustCompile(strings.NewReplacer("%", class, "~", member).Replace(r.pattern))
}

func rules() []rule {
	return slices.Concat(missingRules(), changedRules(), twinRules(), refusedRules())
}
