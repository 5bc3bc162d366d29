// Package op defines the register form that methods run in: its instructions, and the layout of the
// frames, method records and registers that they work on. All of it lives in the arena.
package op

import "loaderlab/core/heap"

// Code is an instruction's first 16 bits.
type Code = uint16

// Offsets of an instruction's operands. A, B and C are 16 bits wide and mostly registers: byte offsets
// within the frame. A long or double fills two registers. K and X are 32 bits wide; K overlays B and C.
const (
	A = 2
	B = 4
	C = 6
	K = 4
	X = 8

	Short = 8  // the size of an instruction, unless it is said to have X
	Long  = 12 // the size of one with X
)

// A call has A for its result, B for the distance to the callee's frame, and these operands.
// Moves before it have put any further arguments into the callee's frame.
const (
	CallArgs     = 6  // the registers of the first InlineArgs argument slots
	CallTarget   = 16 // the method record to enter
	CallSelector = 20 // names the resolved method in the cache
	CallType     = 24 // the receiver's type for which CallTarget holds
	CallSize     = 28
	InlineArgs   = 4
)

// The instructions, the most frequent first.
const (
	Corrupt Code = iota // zeroed memory

	Move32      // A = B
	Const32     // A = K
	Get32       // A = the field at offset C of object B
	Put32       // that field = A
	GetStatic32 // A = the field at address K
	Call        // enter CallTarget
	CallNonNull // the same, if the receiver is not null
	CallVirtual
	Return32 // return A
	Return
	Goto // to K

	// Go to X if A compares so with K.
	IfEqK
	IfNeK
	IfLtK
	IfGeK
	IfGtK
	IfLeK
	// Go to X if A compares so with B.
	IfEq
	IfNe
	IfLt
	IfGe

	AddK // A = B + C, where C is a signed number
	AndK
	Add // A = B + C
	Sub
	Length // A = B.length
	Load8  // A = B[C]
	Load32
	Store8    // B[C] = A
	CheckCast // A against type K, which is 0 until it is resolved

	MulK
	ShlK
	ShrK
	UshrK
	Mul
	Div
	Rem
	Shl
	Shr
	Ushr
	And
	Or
	Xor
	Neg
	ToByte
	ToChar
	ToShort

	Move64
	Const64 // A = the 64 bits at K; has X
	Return64
	Get8
	Get16
	GetChar
	Get64
	Put8
	Put16
	Put64
	GetStatic8
	GetStatic16
	GetStaticChar
	GetStatic64
	PutStatic8
	PutStatic16
	PutStatic32
	PutStatic64
	Load16
	LoadChar
	Load64
	Store16
	Store32
	Store64
	StoreRef
	StoreByteOrBoolean // Store8, keeping only the lowest bit of a boolean
	New                // A = an instance of type K
	NewArray           // A = an array of type X and length B
	InstanceOf         // A = whether B is of type X, which is 0 until it is resolved
	Lock               // the monitor of A
	Unlock
	OwnMirror         // A = the running method's class
	TableSwitch       // on A; K is the lowest key, X the number of targets; then the default and the targets
	LookupSwitch      // on A; K is the number of keys, X the default; then sorted pairs of key and target
	Jump              // to the address in A
	CallIfFinalizable // for Object's constructor, which has nothing to do for any other receiver

	IfEqLong
	IfNeLong
	IfLtLong
	IfGeLong
	AddLong
	SubLong
	MulLong
	DivLong
	RemLong
	ShlLong
	ShrLong
	UshrLong
	AndLong
	OrLong
	XorLong
	NegLong
	CompareLong
	AddFloat
	SubFloat
	MulFloat
	DivFloat
	NegFloat
	CompareFloatL
	CompareFloatG
	AddDouble
	SubDouble
	MulDouble
	DivDouble
	NegDouble
	CompareDoubleL
	CompareDoubleG
	IntToLong
	IntToFloat
	IntToDouble
	LongToFloat
	LongToDouble
	FloatToDouble
	DoubleToInt
	DoubleToLong
	DoubleToFloat

	// These make up the bodies of some library methods. One that meets a hard case leaves the whole call to the native.
	Equal      // A = whether B == C
	MirrorOf   // A = B.getClass()
	Hash       // A = the identity hash of B
	IsInstance // A = whether B is of the type in register C
	RawAddress // A = the address of the long offset C within object B, which may be null
	Swap32     // A = the value at the address in B; if it equals C, replace it by the register after C
	Swap64
	EqualLong
	CopyArray // System.arraycopy with the registers from A on
	Sqrt

	// These replace the running method by the one that a method handle stands for.
	EnterHandle  // the handle is A
	EnterMember  // the MemberName is A
	EnterVirtual // the same, selected by the receiver B

	// The loop leaves these to Go.
	Resolve // an instruction whose constant is not resolved yet, or whose class is not initialised
	Translate
	Native
	Leave // return to the Go code that called Java
	Throw // A
	RemFloat
	RemDouble
	NewArrays  // A = arrays with the C lengths from register B on
	WatchEnter // tell the watcher
	WatchLeave // the same, with the result in A
)

// A frame starts with a header. The method's local variables follow, then its operand stack.
const (
	FrameMethod = 0 // the method's record
	FrameCaller = 4 // the address of the call, whose B leads back to the caller's frame
	FrameLocals = 8
)

// A method record.
const (
	MethodEntry  = 0  // its first instruction
	MethodFrame  = 4  // the stack bytes that it needs
	MethodMirror = 8  // its class
	MethodID     = 12 // Go's number for it
	MethodSize   = 16
)

// The addresses of the machine's registers.
const (
	PC = heap.Reserved + 4*iota
	FP
	StackLimit
	Budget    // branches and calls until the loop returns
	LockTop   // the last entry of the thread's stack of locked objects
	LockLimit // the last entry that it has room for
	CurrentThread
	// Offsets of the fields that lead from a method handle to a method record.
	HandleForm
	FormEntry
	MemberMethod
	ResolvedRecord
)

// The cache answers questions about a type: which method a selector leads to, or whether it is a subtype of another.
// An entry holds the type, the selector or other type, and the answer.
const (
	Cache       = 1 << 19
	CacheMask   = 1<<18 - 16
	CacheKey    = 4
	CacheAnswer = 8
)

// CacheSlot returns the address of the one entry that a question can be in.
func CacheSlot(t, key uint32) uint32 { return Cache + (t*34^key*2)&CacheMask }
