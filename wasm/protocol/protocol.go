// Package protocol is what a page and its worker send each other: a job one way, and batches of trace
// and output the other. The messages that carry them are typed in wasm/messages.js.
package protocol

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"

	"loaderlab/core/guestos"
	"loaderlab/core/source"
)

// Job is a run to perform.
type Job struct {
	// Files travel beside the JSON, by their paths in the working folder.
	Files map[string][]byte `json:"-"`
	// Release travels beside it too, since it chooses the worker.
	Release  int             `json:"-"`
	Args     []string        `json:"args,omitempty"`
	Scenario json.RawMessage `json:"scenario,omitempty"`
	Stdin    string          `json:"stdin,omitempty"`
	// Compile takes the place of a run. Its result is the job's output, as JSON.
	Compile *source.Request `json:"compile,omitempty"`
	// Check does too, and its output is a line of JSON for each Reply.
	Check *Check `json:"check,omitempty"`
	// Supply gives the files of one of a Check's Groups, when the worker asks for them.
	Supply func(group string) map[string][]byte `json:"-"`
	Recording
}

// Recording says how much of the trace is sent, and in which form.
type Recording struct {
	// Past either of these, only what a trace.Overflow keeps is sent.
	MaxEvents     int `json:"maxEvents"`
	MaxTraceBytes int `json:"maxTraceBytes"`
	// Past MaxOutputEvents, unless it is 0, output is still sent, but no longer as events too.
	MaxOutputEvents int `json:"maxOutputEvents"`
	// Packed asks for the form that an Unpacker reads.
	Packed bool `json:"packed"`
}

// GuestFiles lays the job's files under the guest's working folder.
func (j *Job) GuestFiles() (*guestos.FS, error) {
	files := guestos.NewFS()
	for name, data := range j.Files {
		clean := path.Clean(name)
		if !fs.ValidPath(clean) || clean == "." {
			return nil, fmt.Errorf("the file name %q is not a relative path inside the working folder", name)
		}
		if err := files.AddFile(guestos.WorkDir+"/"+clean, data); err != nil {
			return nil, fmt.Errorf("cannot add the file %q: %w", name, err)
		}
	}
	return files, nil
}

// Batch is what a run has produced since the last one.
type Batch struct {
	Trace  []byte // events: packed, or in JSON with commas between them
	Output []Output
	Cut    bool // the trace has reached a limit
}

// Output is bytes that the program wrote to one stream.
type Output struct {
	Stderr bool
	Data   []byte
}
