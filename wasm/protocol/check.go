package protocol

import (
	"encoding/json"

	"loaderlab/core/diagnose"
)

// Check asks what is wrong with the job's scenario, or with the one that Inputs make.
type Check struct {
	// Groups name the files, by the jar or folder. The worker asks for them one at a time, and only for those that it lacks.
	Groups []string `json:"groups"`
	// Lent are further jars, which stay in the page.
	Lent []Loan `json:"lent,omitempty"`
	// Where asks for a class or resource instead.
	Where string `json:"where,omitempty"`

	// With Inputs, the answer is in the form of `check --json`, and the worker keeps no files.
	Inputs []string `json:"inputs,omitempty"`
	Main   string   `json:"main,omitempty"`
	Host   string   `json:"host,omitempty"`
	Target int      `json:"target,omitempty"`
	// Releases are those that the site has.
	Releases []int `json:"releases,omitempty"`
}

// Reply is the progress of a check or, at last, its answer.
type Reply struct {
	Done     int                `json:"done"`
	Total    int                `json:"total"`
	Report   *diagnose.Report   `json:"report,omitempty"`
	Sighting *diagnose.Sighting `json:"sighting,omitempty"`
	Result   json.RawMessage    `json:"result,omitempty"`
	// Release asks for the job again, in a worker with that library.
	Release int `json:"release,omitempty"`
}
