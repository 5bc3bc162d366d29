package interp

import (
	"encoding/binary"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/interp/translate"
	"loaderlab/core/loading"
)

// routine is the interpreter's side of a method.
type routine struct {
	method  *loading.Method
	address heap.Addr       // of its instructions; 0 until it is first called
	code    *translate.Code // nil unless they come from bytecode
	native  Native
	letters string // the types of its receiver and parameters
	result  byte
	watched bool
	traits  traits
	roots   map[uint32]roots // by the offset of a site
}

// stubs are the instructions that belong to no method.
type stubs struct {
	translate heap.Addr // where a method starts until it is translated
	native    heap.Addr
	fromGo    heap.Addr // the call that a method returns to when Go has called it
}

// assembly is a short run of instructions made by hand.
type assembly []byte

func (a assembly) add(code op.Code, x, y, z uint16) assembly {
	return binary.LittleEndian.AppendUint64(a, uint64(code)|uint64(x)<<16|uint64(y)<<32|uint64(z)<<48)
}

func (a assembly) addK(code op.Code, x uint16, k uint32) assembly {
	return a.add(code, x, uint16(k), uint16(k>>16))
}

func (vm *VM) install(code []byte) heap.Addr {
	at := vm.Heap.MustAllocRaw(uint32(len(code)))
	copy(vm.Heap.Range(at, uint32(len(code))), code)
	return at
}

func (vm *VM) writeStubs() {
	call := append(assembly{}.add(op.Call, entryResult, entrySize, 0), make([]byte, op.CallSize-op.Short)...)
	vm.stubs = stubs{
		translate: vm.install(assembly{}.add(op.Translate, 0, 0, 0)),
		native:    vm.install(assembly{}.add(op.Native, 0, 0, 0)),
		fromGo:    vm.install(call.add(op.Leave, 0, 0, 0)),
	}
}

// RecordOf returns the address of a method's record, making it on first use.
func (vm *VM) RecordOf(m *loading.Method) heap.Addr {
	if m.Record != 0 {
		return m.Record
	}
	letters := make([]byte, 0, 8)
	if !m.IsStatic() {
		letters = append(letters, 'L')
	}
	for parameter := range classfile.Parameters(m.Descriptor) {
		letters = append(letters, parameter[0])
	}
	h := vm.Heap
	m.Record = h.MustAllocRaw(op.MethodSize)
	*h.U32(m.Record + op.MethodEntry) = vm.stubs.translate
	*h.U32(m.Record + op.MethodFrame) = uint32(scratch(len(letters))) + scratchSize
	*h.RefAt(m.Record + op.MethodMirror) = m.Class.Mirror
	*h.U32(m.Record + op.MethodID) = uint32(len(vm.routines))
	vm.routines = append(vm.routines, &routine{method: m, letters: string(letters), result: (classfile.Result(m.Descriptor) + "V")[0]})
	return m.Record
}

// scratch returns a register that lies beyond a number of parameters, however wide they are.
func scratch(parameters int) uint16 { return uint16(op.FrameLocals + 8*parameters) }

const scratchSize = 4 * op.InlineArgs

func (vm *VM) routineAt(record heap.Addr) *routine {
	return vm.routines[*vm.Heap.U32(record + op.MethodID)]
}

// MethodAt returns the method of a record.
func (vm *VM) MethodAt(record heap.Addr) *loading.Method { return vm.routineAt(record).method }

// prepare gives a method its instructions.
func (vm *VM) prepare(r *routine) error {
	m := r.method
	if m.Class.Loader.IsBoot() || (m.Class.Trusted || m.Class.Loader.IsPrivileged()) && m.Flags.Has(classfile.Native) {
		r.native = vm.config.FindNative(m)
	}
	switch body := vm.intrinsic(r); {
	case body != nil:
		r.address = vm.install(body)
	case r.native != nil:
		r.address = vm.stubs.native
	case m.Flags.Has(classfile.Native):
		return vm.unsatisfied(m)
	case m.IsAbstract():
		return vm.Words.AbstractMethod(m.Class, m)
	default:
		if err := vm.translate(r); err != nil {
			return err
		}
	}
	*vm.Heap.U32(m.Record + op.MethodEntry) = r.address
	return nil
}

func (vm *VM) translate(r *routine) error {
	m, shared := r.method, vm.config.Translations
	r.watched = vm.config.Watches(m)
	code := shared.library[m.Member]
	if code == nil {
		var err error
		if code, err = shared.translator.Translate(m.Class.File, m.Member, translate.Options{Watched: r.watched, Narrow: !m.Class.Shared}); err != nil {
			return loading.Throwf(loading.VerifyError, "'%s' cannot run: %v", m, err)
		}
		if m.Class.Shared {
			shared.library[m.Member] = code
		}
	}
	r.code, r.address = code, vm.install(code.Bytes)
	for _, at := range code.Addresses {
		*vm.Heap.U32(r.address + at) += r.address
	}
	size := vm.Heap.U32(m.Record + op.MethodFrame)
	*size = max(*size, code.FrameSize)
	return nil
}

// forget frees the code of an unloaded class. Method records stay, as caches may still hold their addresses.
func (vm *VM) forget(c *loading.Class) {
	for _, m := range c.StandIns {
		vm.routines[*vm.Heap.U32(vm.RecordOf(m) + op.MethodID)] = nil
	}
	for i := range c.Methods {
		record := c.Methods[i].Record
		if record == 0 {
			continue
		}
		if r := vm.routineAt(record); r.code != nil {
			size := uint32(len(r.code.Bytes))
			vm.Heap.FreeRaw(r.address, size)
			for site := range vm.siteErrors {
				if site-r.address < size {
					delete(vm.siteErrors, site)
				}
			}
		}
		vm.routines[*vm.Heap.U32(record + op.MethodID)] = nil
	}
}

// arguments appends the values that a frame's method was called with. They must not have been overwritten yet.
func (vm *VM) arguments(values []heap.Value, r *routine, fp heap.Addr) []heap.Value {
	at := fp + op.FrameLocals
	for i := range len(r.letters) {
		values = append(values, vm.readRegister(at, r.letters[i]))
		at += registerSize(r.letters[i])
	}
	return values
}

func registerSize(letter byte) uint32 {
	if letter == 'J' || letter == 'D' {
		return 8
	}
	return 4
}

func (vm *VM) readRegister(at heap.Addr, letter byte) heap.Value {
	if registerSize(letter) == 8 {
		return heap.Value(*vm.Heap.U64(at))
	}
	return heap.Value(*vm.Heap.U32(at))
}

func (vm *VM) writeRegister(at heap.Addr, letter byte, v heap.Value) {
	if registerSize(letter) == 8 {
		*vm.Heap.U64(at) = uint64(v)
	} else if letter != 'V' {
		*vm.Heap.U32(at) = uint32(v)
	}
}

// unsatisfied returns HotSpot's error for a native without an implementation, with the reason if it is one of the JDK's.
func (vm *VM) unsatisfied(m *loading.Method) error {
	throw := vm.Words.Unsatisfied(m)
	if reason := vm.config.WhyMissing(m); reason != "" && vm.IsOfLibrary(m.Class) {
		throw.Message += ": " + reason
	}
	return throw
}
