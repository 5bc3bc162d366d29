// Package lesson defines lessons: text that is tied to a scenario's run, and a challenge that is checked against its trace.
// docs/lessons.md gives the format.
package lesson

import (
	"errors"
	"fmt"
	"slices"

	"loaderlab/core/trace"
)

// Lesson is the content of lesson.json. In its text, backquotes mark code.
type Lesson struct {
	Language string   `json:"language,omitempty"`
	Title    string   `json:"title"`
	Summary  string   `json:"summary,omitempty"` // for the gallery
	Intro    []string `json:"intro,omitempty"`
	// Open is the source to show first, as in "app.jar/Main.java".
	Open       string      `json:"open,omitempty"`
	Prediction *Prediction `json:"prediction,omitempty"`
	// OtherRelease is the label of a button that runs the lesson on the other Java release.
	OtherRelease string     `json:"otherRelease,omitempty"`
	Notes        []Note     `json:"notes,omitempty"`
	Challenge    *Challenge `json:"challenge,omitempty"`
	// Translation names a file of Sentences, which replace the narration's and the lesson pane's own.
	Translation string            `json:"translation,omitempty"`
	Sentences   map[string]string `json:"sentences,omitempty"`
}

// Prediction is a question to answer before the run.
type Prediction struct {
	Question string   `json:"question"`
	Choices  []Choice `json:"choices"`
}

// Choice is an answer, with why it is right or wrong.
type Choice struct {
	Text  string `json:"text"`
	Right bool   `json:"right,omitempty"`
	Why   string `json:"why"`
}

// Note is text about one event of the run.
type Note struct {
	At   Pattern `json:"at"`
	Text string  `json:"text"`
}

// Challenge is a change for the reader to make.
type Challenge struct {
	Task     string  `json:"task"`
	Checks   []Check `json:"checks"`
	Hint     string  `json:"hint"`
	Solution string  `json:"solution"`
}

// Check is something that must be true of the trace.
type Check struct {
	Text string  `json:"text"`
	At   Pattern `json:"at"`
	// Times is how many events must match. Without it, one or more must.
	Times *int `json:"times,omitempty"`
	// Before limits the check to the events that come before its first match, which there must be.
	Before *Pattern `json:"before,omitempty"`
}

// Holds reports whether a run meets the check.
func (c *Check) Holds(log *trace.Log) bool {
	end := log.Len()
	if c.Before != nil {
		if end = c.Before.First(log); end < 0 {
			return false
		}
	}
	times := 0
	for at := range c.At.matches(log) {
		if at < end {
			times++
		}
	}
	return c.Times == nil && times > 0 || c.Times != nil && times == *c.Times
}

// Validate returns the lesson's first fault.
func (l *Lesson) Validate() error {
	if l.Title == "" {
		return errors.New("the lesson needs a title")
	}
	if p := l.Prediction; p != nil && (len(p.Choices) < 2 || !slices.ContainsFunc(p.Choices, func(c Choice) bool { return c.Right })) {
		return errors.New("the prediction needs two or more choices, and a right one among them")
	}
	for i, note := range l.Notes {
		if note.At.Event == "" {
			return fmt.Errorf(`note %d: "at" needs an "event"`, i+1)
		}
	}
	if l.Challenge != nil {
		if len(l.Challenge.Checks) == 0 {
			return errors.New("the challenge needs a check")
		}
		for i, check := range l.Challenge.Checks {
			if check.At.Event == "" || check.Before != nil && check.Before.Event == "" {
				return fmt.Errorf(`check %d: "at" and "before" need an "event"`, i+1)
			}
		}
	}
	return l.checkSentences()
}
