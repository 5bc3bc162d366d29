package protocol

import (
	"encoding/binary"
	"reflect"

	"loaderlab/core/trace"
)

// The packed form of a trace goes from the worker to the page, which run the same binary. Compared with
// JSON it decodes several times faster, and the page's events share their strings.
//
// An event is its fields that are set, each as its number (from 1) and its value, and then a 0. All
// numbers are varints. A string is its number among the strings so far, or newString, its length and its bytes.

const newString = -1

// packer writes the events of one run.
type packer struct {
	event   trace.Event // reflecting on an argument would allocate a copy of each
	strings trace.Strings
}

func (p *packer) append(dst []byte, e *trace.Event) []byte {
	p.event = *e
	fields := reflect.ValueOf(&p.event).Elem()
	for i := range fields.NumField() {
		if field := fields.Field(i); !field.IsZero() {
			dst = p.appendValue(binary.AppendVarint(dst, int64(i+1)), field)
		}
	}
	return append(dst, 0)
}

func (p *packer) appendValue(dst []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Bool:
		return dst
	case reflect.Int:
		return binary.AppendVarint(dst, v.Int())
	case reflect.Slice:
		dst = binary.AppendVarint(dst, int64(v.Len()))
		for i := range v.Len() {
			dst = p.appendValue(dst, v.Index(i))
		}
		return dst
	default:
		known := p.strings.Len()
		if place := int(p.strings.Number(v.String())); place <= known {
			return binary.AppendVarint(dst, int64(place))
		}
		dst = binary.AppendVarint(dst, newString)
		return append(binary.AppendVarint(dst, int64(v.Len())), v.String()...)
	}
}

// Unpacker reads the packed batches of one run, in order.
type Unpacker struct {
	strings trace.Strings
	rest    []byte
	events  []trace.Event
}

// Events returns the events of a batch, in a slice that the next call reuses.
func (u *Unpacker) Events(packed []byte) []trace.Event {
	for u.rest, u.events = packed, u.events[:0]; len(u.rest) > 0; {
		u.events = append(u.events, trace.Event{})
		fields := reflect.ValueOf(&u.events[len(u.events)-1]).Elem()
		for field := u.number(); field != 0; field = u.number() {
			u.read(fields.Field(field - 1))
		}
	}
	return u.events
}

func (u *Unpacker) number() int {
	n, size := binary.Varint(u.rest)
	u.rest = u.rest[size:]
	return int(n)
}

func (u *Unpacker) read(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int:
		v.SetInt(int64(u.number()))
	case reflect.Slice:
		n := u.number()
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			u.read(v.Index(i))
		}
	default:
		place := int32(u.number())
		if place == newString {
			size := u.number()
			place, u.rest = u.strings.Number(string(u.rest[:size])), u.rest[size:]
		}
		v.SetString(u.strings.Text(place))
	}
}
