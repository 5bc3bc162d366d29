package protocol

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"loaderlab/core/trace"
)

var roomy = Recording{MaxEvents: 10, MaxTraceBytes: 1000, MaxOutputEvents: 2}

type receiver struct {
	*Stream
	clock   time.Time
	batches int
	kinds   []trace.Kind
	output  []Output
	cut     bool
}

func receive(t *testing.T, limits Recording) *receiver {
	r := new(receiver)
	r.Stream = NewStream(limits, func(batch Batch) {
		var events []trace.Event
		if err := json.Unmarshal([]byte("["+string(batch.Trace)+"]"), &events); err != nil {
			t.Fatalf("%s: %v", batch.Trace, err)
		}
		for _, e := range events {
			r.kinds = append(r.kinds, e.Kind)
		}
		r.batches, r.output, r.cut = r.batches+1, append(r.output, batch.Output...), batch.Cut
	}, func() time.Time { return r.clock })
	return r
}

func TestPulseSendsWhatHasWaited(t *testing.T) {
	r := receive(t, roomy)
	_, _ = fmt.Fprint(r.Stdout(), "a")
	_, _ = fmt.Fprint(r.Stdout(), "b")
	_, _ = fmt.Fprint(r.Stderr(), "c")
	if r.Pulse(); r.batches != 0 {
		t.Error("sent too early")
	}
	r.clock = r.clock.Add(batchDelay)
	r.Pulse()
	if r.Flush(); r.batches != 1 || fmt.Sprint(r.output) != fmt.Sprint([]Output{{false, []byte("ab")}, {true, []byte("c")}}) {
		t.Errorf("%d batches: %v", r.batches, r.output)
	}
}

func TestASilentRunStillSends(t *testing.T) {
	r := receive(t, roomy)
	r.clock = r.clock.Add(batchDelay)
	if r.Pulse(); r.batches != 1 {
		t.Errorf("%d batches", r.batches)
	}
}

func TestALargeWriteIsSplit(t *testing.T) {
	r := receive(t, roomy)
	if n, err := r.Stdout().Write(bytes.Repeat([]byte("x"), 3*batchBytes)); n != 3*batchBytes || err != nil || r.batches != 3 {
		t.Errorf("wrote %d in %d batches: %v", n, r.batches, err)
	}
}

func TestEndingsOutliveTheLimits(t *testing.T) {
	for _, limits := range []Recording{{MaxEvents: 2, MaxTraceBytes: 1000}, {MaxEvents: 1000, MaxTraceBytes: 30}} {
		r := receive(t, limits)
		for _, kind := range []trace.Kind{trace.Request, trace.Define, trace.Found, trace.StepEnd, trace.Request, trace.Exit} {
			r.Event(trace.Event{Kind: kind, OK: kind == trace.StepEnd})
		}
		r.Flush()
		if want := []trace.Kind{trace.Request, trace.Define, trace.StepEnd, trace.Exit}; !slices.Equal(r.kinds, want) || !r.cut {
			t.Errorf("%v: kept %v, cut %v", limits, r.kinds, r.cut)
		}
	}
}

func TestFilesStayInTheWorkingFolder(t *testing.T) {
	files, err := (&Job{Files: map[string][]byte{"./lib/a.jar": []byte("jar")}}).GuestFiles()
	if err != nil {
		t.Fatal(err)
	}
	if data, err := files.ReadFile("/lab/lib/a.jar"); string(data) != "jar" {
		t.Errorf("read %q: %v", data, err)
	}
	for _, name := range []string{"", "/a.jar", "../a.jar", "lib/../../a.jar"} {
		if _, err := (&Job{Files: map[string][]byte{name: nil}}).GuestFiles(); err == nil {
			t.Errorf("%q is accepted", name)
		}
	}
}

func TestPrintingDoesNotUseUpTheTrace(t *testing.T) {
	r := receive(t, roomy)
	for range 2 * roomy.MaxEvents {
		r.Event(trace.Event{Kind: trace.Output})
	}
	r.Event(trace.Event{Kind: trace.Define})
	if r.Flush(); !slices.Equal(r.kinds, []trace.Kind{trace.Output, trace.Output, trace.Define}) || r.cut {
		t.Errorf("kept %v, cut %v", r.kinds, r.cut)
	}
}

func TestEveryFieldSurvivesPacking(t *testing.T) {
	var full trace.Event
	for field, value := range reflect.ValueOf(&full).Elem().Fields() {
		samples := map[reflect.Kind]any{reflect.String: "类" + field.Name, reflect.Int: -300, reflect.Bool: true, reflect.Slice: []string{"a", "", "a", ""}}
		value.Set(reflect.ValueOf(samples[value.Kind()]).Convert(value.Type()))
	}
	var unpacker Unpacker
	var got []trace.Event
	stream := NewStream(Recording{MaxEvents: 10, MaxTraceBytes: 1 << 20, Packed: true}, func(batch Batch) {
		got = append(got, unpacker.Events(batch.Trace)...)
	}, time.Now)
	want := []trace.Event{full, {Kind: trace.Exit}, full}
	for _, e := range want {
		stream.Event(e)
		stream.Flush()
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestNewNamesUseUpAPackedTraceSooner(t *testing.T) {
	for names, wantCut := range map[int]bool{1: false, 100: true} {
		var cut bool
		stream := NewStream(Recording{MaxEvents: 1000, MaxTraceBytes: 10_000, Packed: true}, func(batch Batch) { cut = batch.Cut }, time.Now)
		for i := range 100 {
			stream.Event(trace.Event{Kind: trace.LoaderBorn, Loader: fmt.Sprint(i % names)})
		}
		if stream.Flush(); cut != wantCut {
			t.Errorf("%d names: cut %v", names, cut)
		}
	}
}
