// Package natives implements the native methods of the class library, with a file for each Java class.
//
// Objects never move, and a native's arguments and everything that it allocates or gets back from Java
// stay alive until it returns, so a native can hold plain references across any call.
package natives

import (
	"io"
	"strings"
	"unicode/utf8"

	"loaderlab/core/classfile"
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/launcher"
	"loaderlab/core/library/zipdir"
	"loaderlab/core/loading"
)

// Host is the world outside one VM, and the state that its natives keep.
type Host struct {
	Process *guestos.Process
	Options *launcher.Options
	// Properties are the system properties that the VM sets, and then the user's.
	Properties []launcher.Property
	// Image is the JDK's file of modules, which the guest knows as ImagePath.
	Image     *io.SectionReader
	ImagePath string
	// Jar returns the library's or the boot loader's jar at a path, or nil for any other file.
	Jar func(path string) (*zipdir.Archive, error)
	// StartRecording makes sure that the VM's events are followed, as Options.VerboseClass needs.
	StartRecording func()

	omissions  func() []omission
	classes    map[string]func() methods
	tables     map[string]methods
	memory     memory
	runtime    runtimeState
	files      fileState
	management managementState
}

// Release holds the natives of one release's library.
type Release struct {
	classes   map[string]func() methods
	omissions func() []omission
}

// NewHost returns the natives for one VM.
func NewHost(release Release, process *guestos.Process, options *launcher.Options) *Host {
	return &Host{Process: process, Options: options, classes: release.classes, omissions: release.omissions, tables: map[string]methods{}}
}

// native implements one method. An error is a Java exception if it is a *loading.Throw, and otherwise ends the run.
type native func(c call) (heap.Value, error)

// methods holds one class's natives by name or, for an overloaded one, by name and descriptor.
type methods map[string]native

// anyNative is the key for the natives that have no entry of their own.
const anyNative = "*"

// Find returns the implementation of a library method, or nil.
func (h *Host) Find(m *loading.Method) interp.Native {
	table, known := h.tables[m.Class.Name]
	if !known {
		if build := h.classes[m.Class.Name]; build != nil {
			table = build()
		} else {
			table = desktopClass(m.Class.Name)
		}
		h.tables[m.Class.Name] = table
	}
	if table == nil {
		return nil
	}
	// Only a full signature replaces a method that has bytecode.
	f := table[m.Name+m.Descriptor]
	if f == nil && m.Flags.Has(classfile.Native) {
		if f = table[m.Name]; f == nil {
			f = table[anyNative]
		}
	}
	if f == nil {
		return nil
	}
	return func(t *interp.Thread, args []heap.Value) (heap.Value, error) { return f(call{t, h, args}) }
}

// Warn writes to the guest's standard error, if that is open.
func (h *Host) Warn(text string) {
	if stderr, err := h.Process.File(2); err == nil {
		_, _ = stderr.Write([]byte(text)) // there is nowhere else to report to
	}
}

// call is one call of a native. Arguments count from 0, the receiver first; a long or double is one argument.
type call struct {
	*interp.Thread
	host *Host
	args []heap.Value
}

func (c call) ref(i int) heap.Ref { return c.args[i].Ref() }
func (c call) int(i int) int32    { return c.args[i].Int() }
func (c call) long(i int) int64   { return c.args[i].Long() }
func (c call) bool(i int) bool    { return c.args[i].Bool() }

// text returns a String argument in modified UTF-8, or "" for null. classfile.Text makes it standard UTF-8.
func (c call) text(i int) string { return c.Text(c.ref(i)) }

// path returns a String argument as the name of a file.
func (c call) path(i int) string { return fileName(c.text(i)) }

// fileName turns modified UTF-8 into what the system gets, in which half a surrogate pair is a question mark.
func fileName(modified string) string {
	if utf8.ValidString(modified) {
		return modified
	}
	return strings.ReplaceAll(classfile.Text(modified), string(utf8.RuneError), "?")
}

// class returns what a Class argument stands for, or nil for null.
func (c call) class(i int) *loading.Class { return c.Mirrored(c.ref(i)) }

// nonNull returns a NullPointerException if any of the given arguments is null.
func (c call) nonNull(indexes ...int) error {
	for _, i := range indexes {
		if c.ref(i) == heap.Null {
			return &loading.Throw{Class: loading.NullPointerException}
		}
	}
	return nil
}

// requiring wraps a native so that it throws NullPointerException if any of the given arguments is null.
func requiring(f native, indexes ...int) native {
	return func(c call) (heap.Value, error) {
		if err := c.nonNull(indexes...); err != nil {
			return 0, err
		}
		return f(c)
	}
}

// nothing implements a native whose work this VM has no need of, such as registerNatives or initIDs.
func nothing(call) (heap.Value, error) { return 0, nil }

// constant implements a native whose answer is always the same.
func constant(v heap.Value) native {
	return func(call) (heap.Value, error) { return v, nil }
}

// constantText implements a native that always returns the same text.
func constantText(text string) native {
	return func(c call) (heap.Value, error) { return c.NewString(text).Value(), nil }
}

// number implements a native that returns an int or a long and cannot fail.
func number(f func(c call) int64) native {
	return func(c call) (heap.Value, error) { return heap.Long(f(c)), nil }
}

// truth implements a native that returns a boolean and cannot fail.
func truth(f func(c call) bool) native {
	return func(c call) (heap.Value, error) { return heap.Bool(f(c)), nil }
}

// action implements a native that returns nothing and cannot fail.
func action(f func(c call)) native {
	return func(c call) (heap.Value, error) {
		f(c)
		return 0, nil
	}
}

// refusing implements a native whose work a program cannot do here, with an exception that says so.
func refusing(class, reason string) native {
	return func(call) (heap.Value, error) { return throw(class, "%s", reason) }
}

// throw returns a new exception of a library class, whose name has slashes.
func throw(class, format string, args ...any) (heap.Value, error) {
	return 0, loading.Throwf(class, format, args...)
}

// object returns the result of a function that makes an object.
func object(ref heap.Ref, err error) (heap.Value, error) { return ref.Value(), err }

// optionalString returns a new String, or null for "".
func (c call) optionalString(text string) heap.Ref {
	if text == "" {
		return heap.Null
	}
	return c.NewString(text)
}

// newInts returns a new int[].
func (c call) newInts(values ...int32) heap.Ref {
	array := c.Heap.NewArray(c.ArrayOf(c.Primitive('I')).Type, len(values))
	copy(heap.Elements[int32](c.Heap, array), values)
	return array
}

// ownClass returns the class that declares the running native.
func (c call) ownClass() *loading.Class {
	for f := range c.Frames() {
		return f.Method().Class
	}
	return nil
}
