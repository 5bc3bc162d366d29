package trace

import (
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
func (e *Event) Phrases() []Phrase {
	var phrases []Phrase
	for rest := e.wording(); rest != ""; {
		var words, field string
		words, rest, _ = strings.Cut(rest, "{")
		field, rest, _ = strings.Cut(rest, "}")
		if words != "" {
			phrases = append(phrases, Phrase{Words, words})
		}
		if field != "" {
			phrases = append(phrases, e.phrase(field))
		}
	}
	return phrases
}

// wording returns the sentence with the event's fields still in braces.
func (e *Event) wording() string {
	switch e.Kind {
	case LoaderBorn:
		return choose(e.Parent == "", "{loader} is created.", "{loader} is created, with {parent} as its parent.")
	case Request:
		return e.requestWording()
	case Delegate:
		return "{from} delegates the request for {class} to {loader}."
	case CacheHit:
		return choose(e.Definer == e.Loader, "{loader} has already defined {class}.", "{loader} already knows {class}, from {definer}.")
	case CacheMiss:
		return "{loader} has not loaded {class} yet."
	case Find:
		return "{loader} looks for {class} itself."
	case Search:
		return choose(e.OK, "{loader} finds {class} in {source}.", "{loader} does not find {class} in {source}.")
	case Found:
		return choose(e.Definer == e.Loader, "{loader} answers with its own {class}.", "{loader} answers with the {class} of {definer}.")
	case Miss:
		return "{loader} answers that it has no {class}."
	case Failed:
		return "{loader} fails to load {class}: {error}"
	case Define:
		if !strings.Contains(e.Source, ":") { // a phrase, and not a URL
			return choose(e.Source == "", "{loader} defines {class}.", "{loader} defines {class} ({source}).")
		}
		return "{loader} defines {class} from {source}."
	case Verify:
		return "{class} of {loader} is verified."
	case Constraint:
		if !e.OK {
			return "{loader} and {targetLoader} must agree on {class}, and do not."
		}
		return "Because of {by}, {loader} and {targetLoader} must agree on {class}."
	case Resource:
		if e.By == "" && e.From != "" {
			return "{from} delegates the request for {class} to {loader}."
		}
		return choose(e.By == "", "{loader} is asked for the resource {class}.", "{by} asks {loader} for the resource {class}.")
	case ResourceAnswer:
		return choose(e.OK, choose(e.Source == "", "{loader} answers with {class}.", "{loader} answers with {source}."), "{loader} answers that it has no {class}.")
	case ContextLoader:
		return "{loader} becomes the context loader of thread {text}."
	case Swallowed:
		return "{by} swallows {error}"
	case Close:
		return "{loader} is closed."
	case Deadlock:
		return "Threads are deadlocked: {message}"
	case Unload:
		return choose(e.Class == "", "{loader} is collected.", "{class} of {loader} is unloaded.")
	case Retained:
		return "{loader} stays alive, held by {path}"
	case Link:
		return "{class} of {loader} is linked."
	case Initialize:
		return choose(e.By == "", "{class} of {loader} is initialised.", "{class} of {loader} is initialised, for {by}.")
	case Error:
		if e.Uncaught {
			return "Nothing catches {error}"
		}
		if e.Target != "" {
			return "{class} of {loader} cannot be cast to {target} of {targetLoader}."
		}
		return choose(e.By == "", "The program throws {error}", "{by} throws {error}")
	case Output:
		return choose(strings.TrimSpace(e.Text) == "", "The program prints white space.", "The program prints {text}")
	case StepStart:
		return "Step {step} begins."
	case StepEnd:
		if !e.OK {
			return choose(e.Step == 0, "Creating the loaders fails with {error}", "Step {step} fails with {error}")
		}
		return choose(e.Text == "", "Step {step} succeeds.", "Step {step} succeeds: {text}")
	case Exit:
		return choose(e.Message == "", "The run ends with status {status}.", "The run ends with status {status}: {message}")
	}
	return string(e.Kind)
}

func (e *Event) requestWording() string {
	switch {
	case e.Why == Launch:
		return "The launcher asks {loader} for the main class, {class}."
	case e.Why == Step:
		return "The step asks {loader} for {class}."
	case e.By == "":
		return "{loader} is asked for {class}."
	case e.Why == Superclass:
		return "{by} extends {class}, so the JVM asks {loader} for it."
	case e.Why == Interface:
		return "{by} implements {class}, so the JVM asks {loader} for it."
	case e.Why == Resolution:
		return "{by} uses {class}, so the JVM asks {loader} for it."
	case e.Why == Reflection:
		return "Reflection on {by} needs {class}, so the JVM asks {loader} for it."
	case e.Why == Verification:
		return "Verifying {by} needs {class}, so the JVM asks {loader} for it."
	case e.Why == ForName:
		return "{by} asks {loader} for {class} through Class.forName."
	}
	return "{by} asks {loader} for {class}."
}

func (e *Event) phrase(field string) Phrase {
	switch field {
	case "loader":
		return Phrase{LoaderName, e.Loader}
	case "parent":
		return Phrase{LoaderName, e.Parent}
	case "from":
		return Phrase{LoaderName, e.From}
	case "definer":
		return Phrase{LoaderName, e.Definer}
	case "targetLoader":
		return Phrase{LoaderName, e.TargetLoader}
	case "class":
		return Phrase{Code, e.Class + e.Resource}
	case "path":
		return Phrase{Code, strings.Join(e.Path, " → ")}
	case "target":
		return Phrase{Code, e.Target}
	case "source":
		return Phrase{Code, e.Place()}
	case "by":
		return Phrase{Code, e.By + choose(e.File == "" || e.Line <= 0, "", " ("+e.File+":"+strconv.Itoa(e.Line)+")")}
	case "error":
		return Phrase{Code, e.Thrown()}
	case "text":
		return Phrase{Code, strings.TrimSpace(e.Text)}
	case "message":
		return Phrase{Words, e.Message}
	case "step":
		return Phrase{Words, strconv.Itoa(e.Step)}
	case "status":
		return Phrase{Words, strconv.Itoa(e.Status)}
	}
	panic("trace: a sentence names the unknown field " + field)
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
