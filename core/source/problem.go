package source

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Problem is an error or a warning of javac's.
type Problem struct {
	Unit string `json:"unit,omitempty"`
	// File is "" where the fault lies in no file of the unit. Line and Column count from 1, the latter in UTF-16 units.
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
	Error   bool   `json:"error,omitempty"`
}

// String words the problem as javac does.
func (p Problem) String() string {
	where, kind := p.Unit, "warning"
	if p.File != "" {
		where = fmt.Sprintf("%s:%d", path.Join(p.Unit, p.File), p.Line)
	}
	if p.Error {
		kind = "error"
	}
	return fmt.Sprintf("%s: %s: %s", where, kind, p.Message)
}

// Problems is an error if it Fails.
type Problems []Problem

// Fails reports whether any is an error.
func (all Problems) Fails() bool {
	return slices.ContainsFunc(all, func(p Problem) bool { return p.Error })
}

func (all Problems) Error() string {
	var lines []string
	for _, problem := range all {
		lines = append(lines, problem.String())
	}
	return strings.Join(lines, "\n")
}
