package trace

import (
	"reflect"
	"runtime"
	"runtime/metrics"
	"slices"
	"strconv"
	"testing"
)

func TestEveryFieldSurvivesStorage(t *testing.T) {
	var full Event
	for field, value := range reflect.ValueOf(&full).Elem().Fields() {
		samples := map[reflect.Kind]any{
			reflect.String: "类" + field.Name, reflect.Int: -300 - field.Index[0], reflect.Bool: true, reflect.Slice: []string{"a", "", "a", ""},
		}
		value.Set(reflect.ValueOf(samples[value.Kind()]).Convert(value.Type()))
	}
	var log Log
	for i, want := range []Event{full, {Kind: Exit}, full, {Text: string(make([]byte, 2*blockBytes))}, {Path: []string{""}}} {
		if log.Append(want); !reflect.DeepEqual(*log.Event(i), want) {
			t.Errorf("got  %v\nwant %v", *log.Event(i), want)
		}
	}
}

// There are enough of them for some to share a hash.
func TestStringsKeepTheirNumbers(t *testing.T) {
	var all Strings
	for range 2 {
		for i := int32(1); i <= 300_000; i++ {
			if text := strconv.Itoa(int(i)); all.Number(text) != i || all.Text(i) != text {
				t.Fatalf("%s has the number %d, and that number the text %q", text, all.Number(text), all.Text(i))
			}
		}
	}
}

func TestListsGrowSideBySide(t *testing.T) {
	var lists pool[int]
	var places [50]list
	var want [len(places)][]int
	for item := range 3000 {
		for i := range places {
			if item%(i*i+1) == 0 {
				lists.add(&places[i], item+i)
				want[i] = append(want[i], item+i)
			}
		}
	}
	for i, place := range places {
		if got := lists.items(place); !slices.Equal(got, want[i]) {
			t.Errorf("list %d is %v", i, got)
		}
	}
}

func heapBytes() (live, scanned int64) {
	runtime.GC()
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
}

func TestAMillionEventsAreSmallAndHoldFewPointers(t *testing.T) {
	liveBefore, scannedBefore := heapBytes()
	var log Log
	for log.Len() < 1_000_000 {
		loader := "Own#" + strconv.Itoa(log.Len())
		for _, kind := range []Kind{LoaderBorn, Request, CacheMiss, Find, Search, Define, Found} {
			log.Append(Event{Kind: kind, Thread: "main", Loader: loader, Class: "p.C", Source: "file:/lab/a.jar"})
		}
	}
	live, scanned := heapBytes()
	if live-liveBefore > 80e6 || scanned-scannedBefore > 1e6 {
		t.Errorf("%d events take %d bytes, of which the collector scans %d", log.Len(), live-liveBefore, scanned-scannedBefore)
	}
	runtime.KeepAlive(&log)
}
