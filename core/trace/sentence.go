package trace

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
)

// Role says what a Phrase is, so that a view can set it apart.
type Role int

// The roles of a sentence's phrases.
const (
	Words      Role = iota
	LoaderName      // a loader's name
	Code            // a class, method or file name, or the program's own text
)

// Phrase is a piece of a sentence.
type Phrase struct {
	Role Role
	Text string
}

// Sentence tells the event in one plain sentence.
func (e *Event) Sentence() string {
	var sentence strings.Builder
	for _, phrase := range e.Phrases() {
		sentence.WriteString(phrase.Text)
	}
	return sentence.String()
}

// Phrases returns the Sentence in pieces.
func (e *Event) Phrases() []Phrase { return e.PhrasesIn(nil) }

// PhrasesIn tells the event in the wording of s or, where s has none, in English. An unknown field stays as it is written.
func (e *Event) PhrasesIn(s Sentences) []Phrase {
	key := e.sentenceKey()
	var phrases []Phrase
	for rest := cmp.Or(s[key], english()[key], key); rest != ""; {
		words, after, _ := strings.Cut(rest, "{")
		field, after, closed := strings.Cut(after, "}")
		if !closed {
			return append(phrases, Phrase{Words, rest})
		}
		if rest = after; words != "" {
			phrases = append(phrases, Phrase{Words, words})
		}
		if field == pathField {
			phrases = append(phrases, e.Holders()...)
		} else {
			phrase, _ := e.phrase(field)
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

// sentenceKey chooses among the Sentences. A kind that has only one is its key.
func (e *Event) sentenceKey() string {
	switch e.Kind {
	case LoaderBorn:
		return choose(e.Parent == "", "loader.created", "loader.created-with-parent")
	case Request:
		return e.requestKey()
	case CacheHit:
		return choose(e.Definer == e.Loader, "cache-hit.own", "cache-hit.other")
	case Search:
		return choose(e.OK, "search.hit", "search.miss")
	case Found:
		return choose(e.Definer == e.Loader, "found.own", "found.other")
	case Define:
		return choose(strings.Contains(e.Source, ":"), "define.from-url", choose(e.Source == "", "define", "define.from-bytes"))
	case Constraint:
		return choose(e.OK, "constraint.held", "constraint.broken")
	case Resource:
		return choose(e.By != "", "resource.by", choose(e.From == "", "resource", "resource.delegated"))
	case ResourceAnswer:
		return choose(e.OK, choose(e.Source == "", "resource-answer.found", "resource-answer.url"), "resource-answer.miss")
	case Unload:
		return choose(e.Class == "", "unload.loader", "unload.class")
	case Initialize:
		return choose(e.By == "", "initialize", "initialize.by")
	case Error:
		if e.Uncaught {
			return "error.uncaught"
		}
		if e.Target != "" {
			return "error.cast"
		}
		return choose(e.Text == "", choose(e.By == "", "error", "error.by"), choose(e.By == "", "error.with-cause", "error.by-with-cause"))
	case Output:
		return choose(strings.TrimSpace(e.Text) == "", "output.blank", "output")
	case StepStart:
		return choose(e.Text == "", "step", "step.described")
	case StepEnd:
		if !e.OK {
			return choose(e.Step == 0, "outcome.loaders-failed", "outcome.failed")
		}
		return choose(e.Text == "", "outcome.ok", "outcome.result")
	case Exit:
		return choose(e.Message == "", "exit", "exit.with-message")
	}
	return string(e.Kind)
}

func (e *Event) requestKey() string {
	if e.By == "" && e.Why != Launch && e.Why != Step {
		return "request"
	}
	switch e.Why {
	case Launch, Step, Superclass, Interface, Resolution, Reflection, Verification:
		return "request." + string(e.Why)
	case ForName:
		return "request.for-name"
	}
	return "request.explicit"
}

// pathField is the one field that takes several phrases.
const pathField = "path"

func (e *Event) phrase(field string) (phrase Phrase, known bool) {
	switch field {
	case "loader":
		return Phrase{LoaderName, e.Loader}, true
	case "parent":
		return Phrase{LoaderName, e.Parent}, true
	case "from":
		return Phrase{LoaderName, e.From}, true
	case "definer":
		return Phrase{LoaderName, e.Definer}, true
	case "targetLoader":
		return Phrase{LoaderName, e.TargetLoader}, true
	case "class":
		return Phrase{Code, e.Class + e.Resource}, true
	case "target":
		return Phrase{Code, e.Target}, true
	case "source":
		return Phrase{Code, e.Place()}, true
	case "by":
		return Phrase{Code, e.By + choose(e.File == "" || e.Line <= 0, "", " ("+e.File+":"+strconv.Itoa(e.Line)+")")}, true
	case "error":
		return Phrase{Code, e.Thrown()}, true
	case "text":
		return Phrase{Code, strings.TrimSpace(e.Text)}, true
	case "message":
		return Phrase{Words, e.Message}, true
	case "step":
		return Phrase{Words, strconv.Itoa(e.Step)}, true
	case "status":
		return Phrase{Words, strconv.Itoa(e.Status)}, true
	}
	return Phrase{Words, "{" + field + "}"}, false
}

// Holders tells the Path in brief. It names the root and the program's own objects, but not the JDK's plumbing between them.
func (e *Event) Holders() (phrases []Phrase) {
	for i, hop := range e.Path {
		how, what, _ := strings.Cut(hop, ": ")
		if i > 0 {
			phrases = append(phrases, Phrase{Words, " → "})
		}
		if field, isField := strings.CutPrefix(how, "field "); isField {
			phrases = append(phrases, Phrase{Code, field})
		} else {
			phrases = append(phrases, Phrase{Words, how})
		}
		evident := how == "its class" || i == len(e.Path)-1
		if what != "" && (i == 0 || !evident && !strings.HasPrefix(what, "java.")) {
			phrases = append(phrases, Phrase{Words, " ("}, Phrase{Code, what}, Phrase{Words, ")"})
		}
	}
	return phrases
}

// Thrown returns the event's throwable as Java prints it: the class, then any message.
func (e *Event) Thrown() string { return choose(e.Message == "", e.Error, e.Error+": "+e.Message) }

// Place returns the Source as a person would name it: a path in the working folder, or a module.
func (e *Event) Place() string {
	if module, ok := strings.CutPrefix(e.Source, "jrt:/"); ok {
		return module
	}
	if path, ok := strings.CutPrefix(e.Source, "file:/lab/"); ok {
		if decoded, err := url.PathUnescape(path); err == nil {
			path = decoded
		}
		return choose(path == "", "./", path)
	}
	return e.Source
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
