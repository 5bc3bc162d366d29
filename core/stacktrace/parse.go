// Package stacktrace reads a stack trace as people paste it, and says what its class-loading failure means.
package stacktrace

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
)

const (
	// MaxText is how much of a paste is looked at.
	MaxText = 4 << 20
	// maxParsed is how much is parsed from the first failure on, as a page waits for it.
	maxParsed = 96 << 10
)

// throw is one exception of a trace.
type throw struct {
	name    string // as it was printed, mostly with its package
	message string
	frames  []frame
	isCause bool // of the one before
}

type frame struct{ class, method, jar string }

func (t *throw) simpleName() string { return t.name[strings.LastIndex(t.name, ".")+1:] }

// launcherFailure is all that the launcher of Java 8 says of a main class that it lacks.
const launcherFailure = "Could not find or load main class"

// tokens finds frames and the names of exceptions wherever they stand, so no form of log prefix has to be known.
var tokens = sync.OnceValue(func() *regexp.Regexp {
	const (
		// After the loader and the module, as in "app//" or "java.base@25/". A hidden class's name ends in an address.
		call = `\bat\s+(?:[^\s/()]*/){0,2}?([\pL\pM\pN\p{Sc}_.]+)(?:/(?:0x)?[0-9a-f]+)?\.([\pL\pM\pN\p{Sc}_<>-]+) ?\([^()]*\)`
		jar  = `(?:\s*~?\[([^\s:\[\]]+\.[jw]ar)[^\s\]]*\])?`
		name = `((?:[a-z]\w*\.)*[A-Z][\w$]*(?:Error|Exception))(?::|[ \t]*(?:\n|$)|\b)`
	)
	return regexp.MustCompile(call + jar + `|\b` + name + `|(` + launcherFailure + `)`)
})

// parse returns the exceptions in clean text, in their order.
func parse(text string) (throws []*throw) {
	var open *throw    // whose message has not ended
	var from, head int // where that message starts, and its line
	finish := func(end int) {
		if open != nil {
			open.message, open = message(text[head:from], text[from:end]), nil
		}
	}
	previous := 0
	for _, at := range tokens().FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(0, at[2*n]):max(0, at[2*n+1])] }
		line, name := strings.LastIndex(text[:at[0]], "\n")+1, cmp.Or(group(4), group(5))
		lead := strings.ToLower(strings.Join(strings.Fields(text[max(previous, at[0]-40):at[0]]), " "))
		switch {
		case name == "" && throws != nil:
			finish(at[0])
			last := throws[len(throws)-1]
			last.frames = append(last.frames, frame{group(1), group(2), group(3)[strings.LastIndexAny(group(3), `/\`)+1:]})
		case name == "", group(0) == group(4) && !startsFrames(text[at[1]:]): // only mentioned, as in a source
			continue
		default:
			inMessage := open != nil && (line == head || strings.HasSuffix(lead, "exception"))
			finish(at[0])
			open = &throw{name: name, isCause: inMessage || containsAny(lead, "caused by", "exception is", "root cause", "suppressed:")}
			throws, from, head = append(throws, open), len(strings.TrimSuffix(text[:at[1]], "\n")), line
			if strings.HasSuffix(lead, "suppressed:") {
				open.name = "" // it keeps its frames from the others, and is no cause of theirs
			}
		}
		previous = at[1]
	}
	finish(len(text))
	return throws
}

// message takes the log's prefix, with which head begins, off the later lines of a message. A blank line ends it.
func message(head, text string) string {
	var kept []string
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			line = withoutPrefix(line+" ", head)
		}
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			kept = append(kept, line)
		} else if i > 0 {
			break
		}
	}
	whole := strings.Join(kept, "\n")
	for _, link := range []string{"Caused by:", "Suppressed:", "nested exception is", ";"} {
		whole = strings.TrimSpace(strings.TrimSuffix(whole, link))
	}
	return whole
}

func startsFrames(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, " \t"), "at ") }

func containsAny(text string, parts ...string) bool { return indexAny(text, parts) >= 0 }

// indexAny returns where the first of some parts starts, or -1.
func indexAny(text string, parts []string) int {
	first := -1
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}
