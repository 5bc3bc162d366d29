// Package snapshot remembers the state of a graph of Go values and puts it back, in place.
//
// It follows pointers, slices, maps and interfaces by reflection, so state that is added to the graph
// later cannot be forgotten. It does not see inside closures, channels or goroutines.
package snapshot

import (
	"bytes"
	"reflect"
	"unsafe"
)

// Snapshot is the state of a graph at one moment.
type Snapshot struct {
	regions [][]region // in batches, so that growing leaves no garbage
	maps    []savedMap
}

// region is a variable or a slice's elements, together with a copy. There are many, so it is kept small.
type region struct {
	element     reflect.Type
	live, saved unsafe.Pointer
	size        uintptr
}

func (r region) bytesAt(p unsafe.Pointer) []byte { return unsafe.Slice((*byte)(p), r.size) }

func (r region) sliceAt(p unsafe.Pointer) reflect.Value {
	return reflect.SliceAt(r.element, p, int(r.size/r.element.Size()))
}

type savedMap struct {
	live, keys, values reflect.Value
}

// Take copies everything that roots lead to. It does not look into the types that isShared names:
// those must never change, or else be meant to outlive a Restore.
func Take(isShared func(reflect.Type) bool, roots ...any) *Snapshot {
	w := walker{isShared: isShared, seen: map[visit]bool{}, plans: map[reflect.Type][]link{}}
	w.add(reflect.ValueOf(roots))
	for len(w.unwalked) > 0 {
		elements := w.unwalked[len(w.unwalked)-1]
		w.unwalked = w.unwalked[:len(w.unwalked)-1]
		w.walk(elements)
	}
	return &Snapshot{w.regions, w.maps}
}

// Restore gives every value of the graph the content that it had. It can be called again and again.
func (s *Snapshot) Restore() {
	for _, batch := range s.regions {
		for _, r := range batch {
			if !bytes.Equal(r.bytesAt(r.live), r.bytesAt(r.saved)) {
				reflect.Copy(r.sliceAt(r.live), r.sliceAt(r.saved))
			}
		}
	}
	for _, m := range s.maps {
		m.live.Clear()
		for i := range m.keys.Len() {
			m.live.SetMapIndex(m.keys.Index(i), m.values.Index(i))
		}
	}
}

type walker struct {
	Snapshot
	isShared func(reflect.Type) bool
	seen     map[visit]bool
	plans    map[reflect.Type][]link
	unwalked []reflect.Value // slices
}

type visit struct {
	address unsafe.Pointer
	size    uintptr
}

// link is a place within a value that may lead to more of the graph.
type link struct {
	offset uintptr
	typ    reflect.Type
}

// plan returns a type's links.
func (w *walker) plan(t reflect.Type) []link {
	links, known := w.plans[t]
	if known || w.isShared(t) {
		return links
	}
	include := func(offset uintptr, part reflect.Type) {
		for _, l := range w.plan(part) {
			links = append(links, link{offset + l.offset, l.typ})
		}
	}
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			include(field.Offset, field.Type)
		}
	case reflect.Array:
		for i := 0; i < t.Len() && len(w.plan(t.Elem())) > 0; i++ {
			include(uintptr(i)*t.Elem().Size(), t.Elem())
		}
	case reflect.Pointer, reflect.Slice:
		if !w.isShared(t.Elem()) {
			links = []link{{0, t}}
		}
	case reflect.Map, reflect.Interface:
		links = []link{{0, t}}
	}
	w.plans[t] = links
	return links
}

// walk follows the links in a slice's elements.
func (w *walker) walk(elements reflect.Value) {
	t := elements.Type().Elem()
	links := w.plan(t)
	for i := 0; len(links) > 0 && i < elements.Len(); i++ {
		for _, l := range links {
			// The first word of each kind of link is nil where it leads nowhere.
			if at := unsafe.Add(elements.UnsafePointer(), uintptr(i)*t.Size()+l.offset); *(*unsafe.Pointer)(at) != nil {
				w.follow(reflect.NewAt(l.typ, at).Elem())
			}
		}
	}
}

func (w *walker) follow(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() && w.isNew(v.UnsafePointer(), v.Type().Elem().Size()) {
			w.add(reflect.SliceAt(v.Type().Elem(), v.UnsafePointer(), 1))
		}
	case reflect.Slice:
		if w.isNew(v.UnsafePointer(), uintptr(v.Len())*v.Type().Elem().Size()) {
			w.add(v.Slice(0, v.Len()))
		}
	case reflect.Map:
		if !v.IsNil() && w.isNew(v.UnsafePointer(), 1) {
			w.addMap(reflect.ValueOf(v.Interface()))
		}
	case reflect.Interface:
		// What an interface holds cannot change, but what that leads to can.
		if held := v.Elem(); len(w.plan(held.Type())) > 0 && held.Kind() == reflect.Pointer {
			w.follow(held)
		} else if len(w.plan(held.Type())) > 0 {
			w.unwalked = append(w.unwalked, reflect.Append(sliceOf(held.Type(), 0), held))
		}
	}
}

func (w *walker) isNew(address unsafe.Pointer, size uintptr) bool {
	v := visit{address, size}
	if size == 0 || w.seen[v] {
		return false
	}
	w.seen[v] = true
	return true
}

func sliceOf(element reflect.Type, length int) reflect.Value {
	return reflect.MakeSlice(reflect.SliceOf(element), length, length)
}

func (w *walker) add(live reflect.Value) {
	saved := reflect.MakeSlice(live.Type(), live.Len(), live.Len())
	reflect.Copy(saved, live)
	const batchSize = 1024
	if len(w.regions) == 0 || len(w.regions[len(w.regions)-1]) == batchSize {
		w.regions = append(w.regions, make([]region, 0, batchSize))
	}
	batch, element := &w.regions[len(w.regions)-1], live.Type().Elem()
	*batch = append(*batch, region{element, live.UnsafePointer(), saved.UnsafePointer(), uintptr(live.Len()) * element.Size()})
	w.unwalked = append(w.unwalked, live)
}

func (w *walker) addMap(live reflect.Value) {
	m := savedMap{live, sliceOf(live.Type().Key(), live.Len()), sliceOf(live.Type().Elem(), live.Len())}
	for i, entries := 0, live.MapRange(); entries.Next(); i++ {
		m.keys.Index(i).SetIterKey(entries)
		m.values.Index(i).SetIterValue(entries)
	}
	w.maps = append(w.maps, m)
	w.unwalked = append(w.unwalked, m.keys, m.values)
}
