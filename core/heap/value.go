package heap

import "math"

// Ref is the address of an object, or Null.
type Ref uint32

// Null is the null reference.
const Null Ref = 0

// Value holds any Java value. One that is narrower than 64 bits lies in the low half, as an int would.
type Value uint64

// Value returns the reference as a Value.
func (r Ref) Value() Value { return Value(r) }

// Field returns the address at an offset within the object.
func (r Ref) Field(offset uint32) Addr { return Addr(r) + offset }

// Int makes a Value of an int, short, char or byte.
func Int[T ~int | ~int32 | ~uint32 | ~uint16](i T) Value { return Value(uint32(i)) }

// Long makes a Value of a long.
func Long[T ~int | ~int64 | ~uint32](l T) Value { return Value(l) }

// Float makes a Value of a float.
func Float(f float32) Value { return Value(math.Float32bits(f)) }

// Double makes a Value of a double.
func Double(d float64) Value { return Value(math.Float64bits(d)) }

// Bool makes a Value of a boolean.
func Bool(b bool) Value {
	if b {
		return 1
	}
	return 0
}

// Ref returns the value as a reference.
func (v Value) Ref() Ref { return Ref(v) }

// Int returns the value as an int.
func (v Value) Int() int32 { return int32(v) }

// Long returns the value as a long.
func (v Value) Long() int64 { return int64(v) }

// Float returns the value as a float.
func (v Value) Float() float32 { return math.Float32frombits(uint32(v)) }

// Double returns the value as a double.
func (v Value) Double() float64 { return math.Float64frombits(uint64(v)) }

// Bool returns the value as a boolean.
func (v Value) Bool() bool { return uint32(v) != 0 }

// Decode takes a value of the type that a descriptor's first letter gives from the low end of some bits.
func Decode(bits uint64, letter byte) Value {
	switch letter {
	case 'Z':
		return Value(uint8(bits))
	case 'B':
		return Int(int32(int8(bits)))
	case 'C':
		return Value(uint16(bits))
	case 'S':
		return Int(int32(int16(bits)))
	case 'J', 'D':
		return Value(bits)
	}
	return Value(uint32(bits))
}

// Shift returns the binary logarithm of the size of the type that a descriptor's first letter gives.
func Shift(letter byte) uint32 {
	switch letter {
	case 'Z', 'B':
		return 0
	case 'C', 'S':
		return 1
	case 'J', 'D':
		return 3
	}
	return 2
}
