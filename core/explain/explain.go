// Package explain reads a trace, and the files that it ran on, for what went wrong and how to put it right.
package explain

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// Code names a kind of failure. Codes never change.
type Code string

// The codes, which docs/explanations.md describes.
const (
	NamesakeCast     Code = "namesake-cast"
	Deserialized     Code = "deserialized-elsewhere"
	AppLoaderCast    Code = "app-loader-cast"
	NotASubtype      Code = "not-a-subtype"
	Constraint       Code = "loader-constraint"
	SplitPackage     Code = "split-package"
	NotFound         Code = "not-found"
	NotVisible       Code = "not-visible"
	SkipsPlatform    Code = "skips-platform"
	NearMiss         Code = "near-miss"
	PackedForLaunch  Code = "packed-for-launch"
	WrongName        Code = "wrong-name"
	LoaderClosed     Code = "loader-closed"
	PoolContext      Code = "pool-context-loader"
	DriverNotVisible Code = "driver-not-visible"
	DriverNotSought  Code = "driver-not-sought"
	UnreadableEntry  Code = "unreadable-entry"
	ManifestLastLine Code = "manifest-last-line"
	NoDirectoryEntry Code = "no-directory-entry"
	VersionSkew      Code = "version-skew"
	VersionDiamond   Code = "version-diamond"
	SerialVersion    Code = "serial-version"
	Initializer      Code = "failed-initializer"
	Sealing          Code = "sealing"
	StaleSignature   Code = "stale-signature"
	Prohibited       Code = "prohibited-package"
	ClassVersion     Code = "class-version"
	NotExported      Code = "not-exported"
	Duplicate        Code = "duplicate-definition"
	BadClassFile     Code = "bad-class-file"
	Deadlock         Code = "deadlock"
	Leak             Code = "leak"
)

// Card explains one failure.
type Card struct {
	Code  Code
	At    int // the index of the event at which it first happened
	Count int // how often it did
	// Fatal is set if it ended a step, a thread or the run. The program has handled any other.
	Fatal bool

	Title      string
	Cause, Fix Text
	// Change, if there is one, is the Fix as an edit of the scenario.
	Change *Change
}

// Loaders returns the loaders that the card names, in order.
func (c *Card) Loaders() []string {
	var names []string
	for _, phrase := range slices.Concat(c.Cause, c.Fix) {
		if phrase.Role == trace.LoaderName && !slices.Contains(names, phrase.Text) {
			names = append(names, phrase.Text)
		}
	}
	return names
}

// MaxCards bounds the cards of one run for failures that the program handled. Frameworks probe for many classes.
const MaxCards = 50

// Cards explains each failure in a run: the fatal ones first, then in order of time.
// The scenario is nil if the run had none.
func Cards(log *trace.Log, files *guestos.FS, s *scenario.Scenario) []*Card {
	return Follow(log, files, s).Cards()
}

// Follower explains a run while its trace grows, so that little is left to do when it ends.
type Follower struct{ reader reader }

// Follow returns a Follower that has read nothing yet. Its arguments are those of Cards.
func Follow(log *trace.Log, files *guestos.FS, s *scenario.Scenario) *Follower {
	return &Follower{reader{
		log: log, files: &index{fs: files}, scenario: s,
		byEvent: map[failure]*Card{}, byCause: map[string]*Card{}, latest: map[string]surfacing{}, closed: map[string]bool{},
	}}
}

// CatchUp reads the events that are new.
func (f *Follower) CatchUp() {
	for r := &f.reader; r.at < r.log.Len(); r.at++ {
		if kind := r.log.Kind(r.at); !routine(kind) || kind == trace.Found && len(r.latest) > 0 {
			r.read(r.log.Event(r.at))
		}
	}
}

// routine reports whether a kind is one of the frequent ones that never tell of a failure.
func routine(kind trace.Kind) bool {
	return kind.Opens() || kind == trace.Found || kind == trace.CacheHit || kind == trace.CacheMiss || kind == trace.Find || kind == trace.Define
}

// Cards returns the cards for the whole trace.
func (f *Follower) Cards() []*Card {
	f.CatchUp()
	return slices.SortedStableFunc(slices.Values(f.reader.cards), func(a, b *Card) int { return cmp.Compare(rank(a), rank(b)) })
}

func rank(c *Card) int {
	switch {
	case c.Fatal:
		return 0
	case c.Code == NotFound: // mostly a probe for something optional
		return 2
	}
	return 1
}

// reader goes through a trace once.
type reader struct {
	log      *trace.Log
	files    *index
	scenario *scenario.Scenario
	at       int
	isOn8    bool // known once the platform loader is

	cards   []*Card
	byEvent map[failure]*Card // so that a failure in a loop is looked into once
	byCause map[string]*Card
	latest  map[string]surfacing // by thread

	closed  map[string]bool // loaders
	context *trace.Event    // the program's latest change of a context loader
}

// failure is what tells one failing event from another.
type failure struct {
	kind                                      trace.Kind
	thread, class, loader, by, source, detail string
	closed                                    bool
}

// surfacing is a thread's latest failure, and the exceptions as which it may surface.
type surfacing struct {
	card       *Card
	event      *trace.Event
	exceptions []string
}

func (r *reader) read(e *trace.Event) {
	switch request := r.log.Span(r.at); {
	case e.JDK:
	case e.Kind == trace.LoaderBorn:
		r.isOn8 = r.isOn8 || e.Loader == trace.Platform && e.Type == extensionLoader
	case e.Kind == trace.Close:
		r.closed[e.Loader] = true
	case e.Kind == trace.ContextLoader:
		r.context = e
	case e.Kind == trace.StepEnd && !e.OK || e.Uncaught:
		if e.Error == "java.sql.SQLException" && strings.HasPrefix(e.Message, "No suitable driver") {
			r.add(e, r.unsoughtDriver, e.Error)
		}
		r.endedBy(e)
	case e.Kind == trace.Found && request != nil && request.Kind == trace.Request:
		r.withdrawFirstTry(request)
	case e.Kind == trace.Miss && request != nil && request.Kind == trace.Request:
		r.add(request, r.notFound, "java.lang.ClassNotFoundException", "java.lang.NoClassDefFoundError", "java.sql.SQLException")
		if request.Why == trace.Launch {
			r.endedBy(&trace.Event{Thread: e.Thread, Error: "java.lang.ClassNotFoundException"}) // the launcher exits on it
		}
	case e.Kind == trace.Failed && request != nil && request.Why == trace.Launch:
		r.add(e, r.failure, e.Error)
		r.endedBy(e)
	case e.Kind == trace.Error || e.Kind == trace.Failed:
		r.add(e, r.failure, e.Error)
	case e.Kind == trace.Constraint && !e.OK:
		r.add(e, r.constraint, "java.lang.LinkageError")
	case e.Kind == trace.Search && e.Resource != "" && !e.OK:
		r.add(e, r.missingDirectory)
	case e.Kind == trace.Retained:
		r.add(e, r.leak)
	case e.Kind == trace.Deadlock:
		r.add(e, deadlock)
	}
}

// add takes the card, if there is one, for a failure that may surface as one of some exceptions.
func (r *reader) add(e *trace.Event, explain func(*trace.Event) *Card, exceptions ...string) {
	key := failure{e.Kind, e.Thread, e.Class + e.Resource, e.Loader, e.By, e.Source, e.Message + strings.Join(e.Path, ""), r.closed[e.Loader]}
	card, known := r.byEvent[key]
	if !known {
		card = r.keep(explain(e))
		r.byEvent[key] = card
	}
	if card != nil {
		if card.Count++; card.Count == 1 && len(r.cards) < MaxCards || card.Fatal && !slices.Contains(r.cards, card) {
			r.cards = append(r.cards, card)
		}
		r.latest[e.Thread] = surfacing{card, e, exceptions}
	}
}

// keep returns the earlier card that has the same cause as a new one, or else the new one.
func (r *reader) keep(card *Card) *Card {
	if card == nil {
		return nil
	}
	cause := card.Cause.String()
	if r.byCause[cause] == nil {
		card.At, r.byCause[cause] = r.at, card
	}
	return r.byCause[cause]
}

// withdrawFirstTry takes back the card for a miss when the same method falls back on another loader, with success.
func (r *reader) withdrawFirstTry(second *trace.Event) {
	latest := r.latest[second.Thread]
	first := latest.event
	if first == nil || first.Kind != trace.Request || first.Class != second.Class || first.By != second.By || first.Line == second.Line {
		return
	}
	delete(r.latest, second.Thread)
	if latest.card.Count--; latest.card.Count == 0 && !latest.card.Fatal {
		r.cards = slices.DeleteFunc(r.cards, func(c *Card) bool { return c == latest.card })
	}
}

// endedBy marks the thread's latest failure as fatal, if the exception that ended it is of that kind.
// So it does any thread's that the exception quotes, as a wrapper or a remote call's does.
func (r *reader) endedBy(e *trace.Event) {
	for _, thread := range slices.Sorted(maps.Keys(r.latest)) {
		latest := r.latest[thread]
		quoted := latest.event.Message != "" && latest.event.Error != "" && strings.Contains(e.Message, latest.event.Thrown())
		if quoted || thread == e.Thread && slices.Contains(latest.exceptions, e.Error) {
			if latest.card.Fatal = true; !slices.Contains(r.cards, latest.card) {
				r.cards = append(r.cards, latest.card)
			}
		}
	}
}
