package main

import (
	"encoding/binary"
	"slices"
)

// valueType is one of WebAssembly's number types.
type valueType byte

const (
	i32 valueType = 0x7f - iota
	i64
	f32
	f64
)

// of picks the opcode for a type from those for i32, i64, f32 and f64.
func (v valueType) of(opcodes [4]byte) byte { return opcodes[i32-v] }

func (v valueType) isFloat() bool { return v <= f32 }

// Opcodes of the WebAssembly core specification, section 5.4.
const (
	opUnreachable = 0x00
	opBlock       = 0x02
	opLoop        = 0x03
	opIf          = 0x04
	opElse        = 0x05
	opEnd         = 0x0b
	opBr          = 0x0c
	opBrIf        = 0x0d
	opBrTable     = 0x0e
	opReturn      = 0x0f
	opSelect      = 0x1b
	opLocalGet    = 0x20
	opLocalSet    = 0x21
	opI32Const    = 0x41
	opI32Eqz      = 0x45
	opI32Add      = 0x6a
	opI32And      = 0x71
	opF64Sqrt     = 0x9f
	opWrap        = 0xa7
	opExtendS     = 0xac
	opExtendU     = 0xad
	opDemote      = 0xb6
	opPromote     = 0xbb
	opExtend8     = 0xc0
	opExtend16    = 0xc1
	opPrefix      = 0xfc
	noResult      = 0x40
)

// assembler holds one function's locals and code.
type assembler struct {
	locals []valueType // the parameters first
	code   []byte
}

func (a *assembler) newLocal(v valueType) uint32 {
	a.locals = append(a.locals, v)
	return uint32(len(a.locals) - 1)
}

// emit appends an opcode and its unsigned immediates.
func (a *assembler) emit(opcode byte, immediates ...uint32) {
	a.code = append(a.code, opcode)
	for _, immediate := range immediates {
		a.code = binary.AppendUvarint(a.code, uint64(immediate))
	}
}

func (a *assembler) integer(v valueType, n int64) {
	if a.emit(opI32Const + byte(i32-v)); v == i32 {
		n = int64(int32(n))
	}
	for ; n < -64 || n >= 64; n >>= 7 {
		a.code = append(a.code, byte(n)|0x80)
	}
	a.code = append(a.code, byte(n)&0x7f)
}

func sized(content []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
}

// section returns a section with one entry.
func section(id byte, parts ...[]byte) []byte {
	return append([]byte{id}, sized(append([]byte{1}, slices.Concat(parts...)...))...)
}

func (a *assembler) module(name string, parameters int, result valueType) []byte {
	const typeSection, importSection, functionSection, exportSection, codeSection = 1, 2, 3, 7, 10
	const functionType, memoryKind, functionKind = 0x60, 2, 0
	var signature []byte
	locals := binary.AppendUvarint(nil, uint64(len(a.locals)-parameters))
	for i, v := range a.locals {
		if i < parameters {
			signature = append(signature, byte(v))
		} else {
			locals = append(locals, 1, byte(v))
		}
	}
	return slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		section(typeSection, []byte{functionType}, sized(signature), []byte{1, byte(result)}),
		section(importSection, sized([]byte("go")), sized([]byte("memory")), []byte{memoryKind, 0, 0}),
		section(functionSection, []byte{0}),
		section(exportSection, sized([]byte(name)), []byte{functionKind, 0}),
		section(codeSection, sized(slices.Concat(locals, a.code, []byte{opUnreachable, opEnd}))),
	)
}
