//go:build !js

package loop

import (
	"math"
	"unsafe"

	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
)

const (
	longestQuickArray = 1 << 20
	longestQuickCopy  = 128
)

func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// Run executes from the machine's PC, taking the first instruction to have the given code.
func Run(base unsafe.Pointer, code op.Code) Exit {
	pc, fp := at(base, *u32(base, uintptr(op.PC))), at(base, *u32(base, uintptr(op.FP)))
	budget, exit := *i32(base, uintptr(op.Budget)), Spent
	var target uint32
	for ; ; code = *u16(pc, 0) {
		switch code {
		// Moves and constants.
		case op.Move32:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B)
			pc = unsafe.Add(pc, op.Short)
		case op.Move64:
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B)
			pc = unsafe.Add(pc, op.Short)
		case op.Const32:
			*ri(fp, pc, op.A) = *i32(pc, op.K)
			pc = unsafe.Add(pc, op.Short)
		case op.Const64:
			*rl(fp, pc, op.A) = *i64(pc, op.K)
			pc = unsafe.Add(pc, op.Long)

		// Fields.
		case op.Get8:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*ri(fp, pc, op.A) = int32(*i8(at(base, object), offset(pc, op.C)))
			pc = unsafe.Add(pc, op.Short)
		case op.Get16:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*ri(fp, pc, op.A) = int32(*i16(at(base, object), offset(pc, op.C)))
			pc = unsafe.Add(pc, op.Short)
		case op.GetChar:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*ri(fp, pc, op.A) = int32(*u16(at(base, object), offset(pc, op.C)))
			pc = unsafe.Add(pc, op.Short)
		case op.Get32:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*ri(fp, pc, op.A) = *i32(at(base, object), offset(pc, op.C))
			pc = unsafe.Add(pc, op.Short)
		case op.Get64:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*rl(fp, pc, op.A) = *i64(at(base, object), offset(pc, op.C))
			pc = unsafe.Add(pc, op.Short)
		case op.Put8:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*i8(at(base, object), offset(pc, op.C)) = int8(*ri(fp, pc, op.A))
			pc = unsafe.Add(pc, op.Short)
		case op.Put16:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*i16(at(base, object), offset(pc, op.C)) = int16(*ri(fp, pc, op.A))
			pc = unsafe.Add(pc, op.Short)
		case op.Put32:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*i32(at(base, object), offset(pc, op.C)) = *ri(fp, pc, op.A)
			pc = unsafe.Add(pc, op.Short)
		case op.Put64:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*i64(at(base, object), offset(pc, op.C)) = *rl(fp, pc, op.A)
			pc = unsafe.Add(pc, op.Short)
		case op.GetStatic8:
			*ri(fp, pc, op.A) = int32(*i8(at(base, *u32(pc, op.K)), 0))
			pc = unsafe.Add(pc, op.Short)
		case op.GetStatic16:
			*ri(fp, pc, op.A) = int32(*i16(at(base, *u32(pc, op.K)), 0))
			pc = unsafe.Add(pc, op.Short)
		case op.GetStaticChar:
			*ri(fp, pc, op.A) = int32(*u16(at(base, *u32(pc, op.K)), 0))
			pc = unsafe.Add(pc, op.Short)
		case op.GetStatic32:
			*ri(fp, pc, op.A) = *i32(at(base, *u32(pc, op.K)), 0)
			pc = unsafe.Add(pc, op.Short)
		case op.GetStatic64:
			*rl(fp, pc, op.A) = *i64(at(base, *u32(pc, op.K)), 0)
			pc = unsafe.Add(pc, op.Short)
		case op.PutStatic8:
			*i8(at(base, *u32(pc, op.K)), 0) = int8(*ri(fp, pc, op.A))
			pc = unsafe.Add(pc, op.Short)
		case op.PutStatic16:
			*i16(at(base, *u32(pc, op.K)), 0) = int16(*ri(fp, pc, op.A))
			pc = unsafe.Add(pc, op.Short)
		case op.PutStatic32:
			*i32(at(base, *u32(pc, op.K)), 0) = *ri(fp, pc, op.A)
			pc = unsafe.Add(pc, op.Short)
		case op.PutStatic64:
			*i64(at(base, *u32(pc, op.K)), 0) = *rl(fp, pc, op.A)
			pc = unsafe.Add(pc, op.Short)

		// Arrays. Null has length 0, so one comparison covers both checks.
		case op.Length:
			object := *ra(fp, pc, op.B)
			if object == 0 {
				goto null
			}
			*ri(fp, pc, op.A) = *i32(at(base, object), heap.LengthOffset)
			pc = unsafe.Add(pc, op.Short)
		case op.Load8:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			*ri(fp, pc, op.A) = int32(*i8(at(base, array+index), heap.DataOffset))
			pc = unsafe.Add(pc, op.Short)
		case op.Load16:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			*ri(fp, pc, op.A) = int32(*i16(at(base, array+index*2), heap.DataOffset))
			pc = unsafe.Add(pc, op.Short)
		case op.LoadChar:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			*ri(fp, pc, op.A) = int32(*u16(at(base, array+index*2), heap.DataOffset))
			pc = unsafe.Add(pc, op.Short)
		case op.Load32:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			*ri(fp, pc, op.A) = *i32(at(base, array+index*4), heap.DataOffset)
			pc = unsafe.Add(pc, op.Short)
		case op.Load64:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			*rl(fp, pc, op.A) = *i64(at(base, array+index*8), heap.DataOffset)
			pc = unsafe.Add(pc, op.Short)
		case op.Store8:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			*i8(at(base, array+index), heap.DataOffset) = int8(*ri(fp, pc, op.A))
			pc = unsafe.Add(pc, op.Short)
		case op.Store16:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			*i16(at(base, array+index*2), heap.DataOffset) = int16(*ri(fp, pc, op.A))
			pc = unsafe.Add(pc, op.Short)
		case op.Store32:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			*i32(at(base, array+index*4), heap.DataOffset) = *ri(fp, pc, op.A)
			pc = unsafe.Add(pc, op.Short)
		case op.Store64:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			*i64(at(base, array+index*8), heap.DataOffset) = *rl(fp, pc, op.A)
			pc = unsafe.Add(pc, op.Short)
		case op.StoreByteOrBoolean:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			mask := 1 - 2*bit(*u32(at(base, *u32(at(base, array), 0)), heap.TypeElement) != 'Z')
			*i8(at(base, array+index), heap.DataOffset) = int8(*ri(fp, pc, op.A) & mask)
			pc = unsafe.Add(pc, op.Short)
		case op.StoreRef:
			array, index := *ra(fp, pc, op.B), *ra(fp, pc, op.C)
			if index >= *u32(at(base, array), heap.LengthOffset) {
				goto slow
			}
			object := *ra(fp, pc, op.A)
			if object != 0 {
				t, want := *u32(at(base, object), 0), *u32(at(base, *u32(at(base, array), 0)), heap.TypeComponent)
				entry := at(base, op.CacheSlot(t, want))
				if *u32(entry, 0) != t || *u32(entry, op.CacheKey) != want || *u32(entry, op.CacheAnswer) == 0 {
					goto slow
				}
			}
			*u32(at(base, array+index*4), heap.DataOffset) = object
			pc = unsafe.Add(pc, op.Short)

		// Type tests.
		case op.CheckCast:
			if object := *ra(fp, pc, op.A); object != 0 {
				if t, want := *u32(at(base, object), 0), *u32(pc, op.K); t != want {
					entry := at(base, op.CacheSlot(t, want))
					if *u32(entry, 0) != t || *u32(entry, op.CacheKey) != want || *u32(entry, op.CacheAnswer) == 0 {
						goto slow
					}
				}
			}
			pc = unsafe.Add(pc, op.Short)
		case op.InstanceOf:
			answer := *ra(fp, pc, op.B)
			if answer != 0 {
				t, want := *u32(at(base, answer), 0), *u32(pc, op.X)
				entry := at(base, op.CacheSlot(t, want))
				if *u32(entry, 0) != t || *u32(entry, op.CacheKey) != want {
					goto slow
				}
				answer = *u32(entry, op.CacheAnswer)
			}
			*ra(fp, pc, op.A) = answer
			pc = unsafe.Add(pc, op.Long)
		case op.IsInstance:
			answer := *ra(fp, pc, op.B)
			if answer != 0 {
				t, want := *u32(at(base, answer), 0), *ra(fp, pc, op.C)
				entry := at(base, op.CacheSlot(t, want))
				if *u32(entry, 0) != t || *u32(entry, op.CacheKey) != want {
					goto slow
				}
				answer = *u32(entry, op.CacheAnswer)
			}
			*ra(fp, pc, op.A) = answer
			pc = unsafe.Add(pc, op.Short)

		// Allocation, from a buffer that is already zeroed.
		case op.New:
			t := *u32(pc, op.K)
			object, size := *u32(base, uintptr(heap.NextAddr)), *u32(at(base, t), heap.TypeSize)
			if size > *u32(base, uintptr(heap.LimitAddr))-object {
				goto slow
			}
			*u32(base, uintptr(heap.NextAddr)) = object + size
			*u32(at(base, object), heap.TypeOffset) = t
			*ra(fp, pc, op.A) = object
			pc = unsafe.Add(pc, op.Short)
		case op.NewArray:
			t, length := *u32(pc, op.X), *ra(fp, pc, op.B)
			if length > longestQuickArray {
				goto slow
			}
			object, size := *u32(base, uintptr(heap.NextAddr)), (heap.DataOffset+length<<(*u32(at(base, t), heap.TypeShift)&3)+7)&^7
			if size > *u32(base, uintptr(heap.LimitAddr))-object {
				goto slow
			}
			*u32(base, uintptr(heap.NextAddr)) = object + size
			*u32(at(base, object), heap.TypeOffset) = t
			*u32(at(base, object), heap.LengthOffset) = length
			*ra(fp, pc, op.A) = object
			pc = unsafe.Add(pc, op.Long)

		// Monitors that no other thread holds or wants.
		case op.Lock:
			object, top := *ra(fp, pc, op.A), *u32(base, uintptr(op.LockTop))+4
			if object == 0 {
				goto null
			}
			if *u32(at(base, object), heap.HeaderOffset)&heap.Contended != 0 || top > *u32(base, uintptr(op.LockLimit)) {
				goto slow
			}
			*u32(at(base, top), 0) = object
			*u32(base, uintptr(op.LockTop)) = top
			pc = unsafe.Add(pc, op.Short)
		case op.Unlock:
			object, top := *ra(fp, pc, op.A), *u32(base, uintptr(op.LockTop))
			if object == 0 {
				goto null
			}
			if *u32(at(base, object), heap.HeaderOffset)&heap.Contended != 0 || *u32(at(base, top), 0) != object {
				goto slow
			}
			*u32(base, uintptr(op.LockTop)) = top - 4
			pc = unsafe.Add(pc, op.Short)
		case op.OwnMirror:
			*ra(fp, pc, op.A) = *u32(at(base, *u32(fp, op.FrameMethod)), op.MethodMirror)
			pc = unsafe.Add(pc, op.Short)

		// Branches.
		case op.IfEqK:
			if *ri(fp, pc, op.A) == *i32(pc, op.K) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfNeK:
			if *ri(fp, pc, op.A) != *i32(pc, op.K) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfLtK:
			if *ri(fp, pc, op.A) < *i32(pc, op.K) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfGeK:
			if *ri(fp, pc, op.A) >= *i32(pc, op.K) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfGtK:
			if *ri(fp, pc, op.A) > *i32(pc, op.K) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfLeK:
			if *ri(fp, pc, op.A) <= *i32(pc, op.K) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfEq:
			if *ri(fp, pc, op.A) == *ri(fp, pc, op.B) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfNe:
			if *ri(fp, pc, op.A) != *ri(fp, pc, op.B) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfLt:
			if *ri(fp, pc, op.A) < *ri(fp, pc, op.B) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfGe:
			if *ri(fp, pc, op.A) >= *ri(fp, pc, op.B) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfEqLong:
			if *rl(fp, pc, op.A) == *rl(fp, pc, op.B) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfNeLong:
			if *rl(fp, pc, op.A) != *rl(fp, pc, op.B) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfLtLong:
			if *rl(fp, pc, op.A) < *rl(fp, pc, op.B) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.IfGeLong:
			if *rl(fp, pc, op.A) >= *rl(fp, pc, op.B) {
				goto branch
			}
			pc = unsafe.Add(pc, op.Long)
		case op.Goto:
			target = *u32(pc, op.K)
			goto jump
		case op.Jump:
			target = *ra(fp, pc, op.A)
			goto jump
		case op.TableSwitch:
			index := *ra(fp, pc, op.A) - *u32(pc, op.K)
			target = *u32(pc, op.Long)
			if index < *u32(pc, op.X) {
				target = *u32(at(base, addressOf(base, pc)+index*4), op.Long+4)
			}
			goto jump
		case op.LookupSwitch:
			key, low, high := *ri(fp, pc, op.A), uint32(0), uint32(*u16(pc, op.K))
			target = *u32(pc, op.X)
			for low < high {
				middle := (low + high) / 2
				pair := at(base, addressOf(base, pc)+op.Long+middle*8)
				if key == *i32(pair, 0) {
					target = *u32(pair, 4)
					goto jump
				}
				if key < *i32(pair, 0) {
					high = middle
				} else {
					low = middle + 1
				}
			}
			goto jump

		// Calls and returns.
		case op.Call:
			goto call
		case op.CallNonNull:
			if *ra(fp, pc, op.CallArgs) == 0 {
				goto null
			}
			goto call
		case op.CallVirtual:
			object := *ra(fp, pc, op.CallArgs)
			if object == 0 {
				goto null
			}
			if t := *u32(at(base, object), 0); t != *u32(pc, op.CallType) {
				want := *u32(pc, op.CallSelector)
				entry := at(base, op.CacheSlot(t, want))
				if *u32(entry, 0) != t || *u32(entry, op.CacheKey) != want {
					goto slow
				}
				*u32(pc, op.CallType) = t
				*u32(pc, op.CallTarget) = *u32(entry, op.CacheAnswer)
			}
			goto call
		case op.CallIfFinalizable:
			if *u32(at(base, *u32(at(base, *ra(fp, pc, op.CallArgs)), 0)), heap.TypeFinalizable) != 0 {
				goto call
			}
			pc = unsafe.Add(pc, op.CallSize)
		case op.Return:
			pc = at(base, *u32(fp, op.FrameCaller))
			fp = at(base, addressOf(base, fp)-uint32(*u16(pc, op.B)))
			pc = unsafe.Add(pc, op.CallSize)
		case op.Return32:
			result := *ri(fp, pc, op.A)
			pc = at(base, *u32(fp, op.FrameCaller))
			fp = at(base, addressOf(base, fp)-uint32(*u16(pc, op.B)))
			*ri(fp, pc, op.A) = result
			pc = unsafe.Add(pc, op.CallSize)
		case op.Return64:
			result := *rl(fp, pc, op.A)
			pc = at(base, *u32(fp, op.FrameCaller))
			fp = at(base, addressOf(base, fp)-uint32(*u16(pc, op.B)))
			*rl(fp, pc, op.A) = result
			pc = unsafe.Add(pc, op.CallSize)

		// Method handles.
		case op.EnterHandle:
			form := *u32(at(base, *ra(fp, pc, op.A)+*u32(base, uintptr(op.HandleForm))), 0)
			target = *u32(at(base, form+*u32(base, uintptr(op.FormEntry))), 0)
			goto member
		case op.EnterMember:
			target = *ra(fp, pc, op.A)
			goto member
		case op.EnterVirtual:
			object, resolved := *ra(fp, pc, op.B), *u32(at(base, *ra(fp, pc, op.A)+*u32(base, uintptr(op.MemberMethod))), 0)
			if object == 0 {
				goto null
			}
			t, want := *u32(at(base, object), 0), *u32(at(base, resolved+*u32(base, uintptr(op.ResolvedRecord))), 0)
			entry := at(base, op.CacheSlot(t, want))
			if *u32(entry, 0) != t || *u32(entry, op.CacheKey) != want {
				goto slow
			}
			target = *u32(entry, op.CacheAnswer)
			goto replace

		// Arithmetic.
		case op.AddK:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) + int32(*i16(pc, op.C))
			pc = unsafe.Add(pc, op.Short)
		case op.AndK:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) & int32(*i16(pc, op.C))
			pc = unsafe.Add(pc, op.Short)
		case op.MulK:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) * int32(*i16(pc, op.C))
			pc = unsafe.Add(pc, op.Short)
		case op.ShlK:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) << (*u16(pc, op.C) & 31)
			pc = unsafe.Add(pc, op.Short)
		case op.ShrK:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) >> (*u16(pc, op.C) & 31)
			pc = unsafe.Add(pc, op.Short)
		case op.UshrK:
			*ra(fp, pc, op.A) = *ra(fp, pc, op.B) >> (*u16(pc, op.C) & 31)
			pc = unsafe.Add(pc, op.Short)
		case op.Add:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) + *ri(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.Sub:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) - *ri(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.Mul:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) * *ri(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.And:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) & *ri(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.Or:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) | *ri(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.Xor:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) ^ *ri(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.Div:
			divisor := *ri(fp, pc, op.C)
			if divisor == 0 {
				goto slow
			}
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) / divisor
			pc = unsafe.Add(pc, op.Short)
		case op.Rem:
			divisor := *ri(fp, pc, op.C)
			if divisor == 0 {
				goto slow
			}
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) % divisor
			pc = unsafe.Add(pc, op.Short)
		case op.Shl:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) << (*ra(fp, pc, op.C) & 31)
			pc = unsafe.Add(pc, op.Short)
		case op.Shr:
			*ri(fp, pc, op.A) = *ri(fp, pc, op.B) >> (*ra(fp, pc, op.C) & 31)
			pc = unsafe.Add(pc, op.Short)
		case op.Ushr:
			*ra(fp, pc, op.A) = *ra(fp, pc, op.B) >> (*ra(fp, pc, op.C) & 31)
			pc = unsafe.Add(pc, op.Short)
		case op.Neg:
			*ri(fp, pc, op.A) = -*ri(fp, pc, op.B)
			pc = unsafe.Add(pc, op.Short)
		case op.AddLong:
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) + *rl(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.SubLong:
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) - *rl(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.MulLong:
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) * *rl(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.AndLong:
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) & *rl(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.OrLong:
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) | *rl(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.XorLong:
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) ^ *rl(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.DivLong:
			divisor := *rl(fp, pc, op.C)
			if divisor == 0 {
				goto slow
			}
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) / divisor
			pc = unsafe.Add(pc, op.Short)
		case op.RemLong:
			divisor := *rl(fp, pc, op.C)
			if divisor == 0 {
				goto slow
			}
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) % divisor
			pc = unsafe.Add(pc, op.Short)
		case op.ShlLong:
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) << (*ra(fp, pc, op.C) & 63)
			pc = unsafe.Add(pc, op.Short)
		case op.ShrLong:
			*rl(fp, pc, op.A) = *rl(fp, pc, op.B) >> (*ra(fp, pc, op.C) & 63)
			pc = unsafe.Add(pc, op.Short)
		case op.UshrLong:
			*rl(fp, pc, op.A) = int64(uint64(*rl(fp, pc, op.B)) >> (*ra(fp, pc, op.C) & 63))
			pc = unsafe.Add(pc, op.Short)
		case op.NegLong:
			*rl(fp, pc, op.A) = -*rl(fp, pc, op.B)
			pc = unsafe.Add(pc, op.Short)
		case op.AddFloat:
			*rf(fp, pc, op.A) = *rf(fp, pc, op.B) + *rf(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.SubFloat:
			*rf(fp, pc, op.A) = *rf(fp, pc, op.B) - *rf(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.MulFloat:
			*rf(fp, pc, op.A) = *rf(fp, pc, op.B) * *rf(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.DivFloat:
			*rf(fp, pc, op.A) = *rf(fp, pc, op.B) / *rf(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.NegFloat:
			*rf(fp, pc, op.A) = -*rf(fp, pc, op.B)
			pc = unsafe.Add(pc, op.Short)
		case op.AddDouble:
			*rd(fp, pc, op.A) = *rd(fp, pc, op.B) + *rd(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.SubDouble:
			*rd(fp, pc, op.A) = *rd(fp, pc, op.B) - *rd(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.MulDouble:
			*rd(fp, pc, op.A) = *rd(fp, pc, op.B) * *rd(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.DivDouble:
			*rd(fp, pc, op.A) = *rd(fp, pc, op.B) / *rd(fp, pc, op.C)
			pc = unsafe.Add(pc, op.Short)
		case op.NegDouble:
			*rd(fp, pc, op.A) = -*rd(fp, pc, op.B)
			pc = unsafe.Add(pc, op.Short)
		case op.Sqrt:
			*rd(fp, pc, op.A) = math.Sqrt(*rd(fp, pc, op.B))
			pc = unsafe.Add(pc, op.Short)

		// Comparisons. With NaN, each test fails.
		case op.CompareLong:
			x, y := *rl(fp, pc, op.B), *rl(fp, pc, op.C)
			*ri(fp, pc, op.A) = bit(x >= y) + bit(x > y) - 1
			pc = unsafe.Add(pc, op.Short)
		case op.CompareFloatL:
			x, y := *rf(fp, pc, op.B), *rf(fp, pc, op.C)
			*ri(fp, pc, op.A) = bit(x >= y) + bit(x > y) - 1
			pc = unsafe.Add(pc, op.Short)
		case op.CompareFloatG:
			x, y := *rf(fp, pc, op.B), *rf(fp, pc, op.C)
			*ri(fp, pc, op.A) = 1 - bit(x <= y) - bit(x < y)
			pc = unsafe.Add(pc, op.Short)
		case op.CompareDoubleL:
			x, y := *rd(fp, pc, op.B), *rd(fp, pc, op.C)
			*ri(fp, pc, op.A) = bit(x >= y) + bit(x > y) - 1
			pc = unsafe.Add(pc, op.Short)
		case op.CompareDoubleG:
			x, y := *rd(fp, pc, op.B), *rd(fp, pc, op.C)
			*ri(fp, pc, op.A) = 1 - bit(x <= y) - bit(x < y)
			pc = unsafe.Add(pc, op.Short)
		case op.Equal:
			*ri(fp, pc, op.A) = bit(*ri(fp, pc, op.B) == *ri(fp, pc, op.C))
			pc = unsafe.Add(pc, op.Short)
		case op.EqualLong:
			*ri(fp, pc, op.A) = bit(*rl(fp, pc, op.B) == *rl(fp, pc, op.C))
			pc = unsafe.Add(pc, op.Short)

		// Conversions.
		case op.ToByte:
			*ri(fp, pc, op.A) = int32(int8(*ri(fp, pc, op.B)))
			pc = unsafe.Add(pc, op.Short)
		case op.ToChar:
			*ri(fp, pc, op.A) = int32(uint16(*ri(fp, pc, op.B)))
			pc = unsafe.Add(pc, op.Short)
		case op.ToShort:
			*ri(fp, pc, op.A) = int32(int16(*ri(fp, pc, op.B)))
			pc = unsafe.Add(pc, op.Short)
		case op.IntToLong:
			*rl(fp, pc, op.A) = int64(*ri(fp, pc, op.B))
			pc = unsafe.Add(pc, op.Short)
		case op.IntToFloat:
			*rf(fp, pc, op.A) = float32(*ri(fp, pc, op.B))
			pc = unsafe.Add(pc, op.Short)
		case op.IntToDouble:
			*rd(fp, pc, op.A) = float64(*ri(fp, pc, op.B))
			pc = unsafe.Add(pc, op.Short)
		case op.LongToFloat:
			*rf(fp, pc, op.A) = float32(*rl(fp, pc, op.B))
			pc = unsafe.Add(pc, op.Short)
		case op.LongToDouble:
			*rd(fp, pc, op.A) = float64(*rl(fp, pc, op.B))
			pc = unsafe.Add(pc, op.Short)
		case op.FloatToDouble:
			*rd(fp, pc, op.A) = float64(*rf(fp, pc, op.B))
			pc = unsafe.Add(pc, op.Short)
		case op.DoubleToFloat:
			*rf(fp, pc, op.A) = float32(*rd(fp, pc, op.B))
			pc = unsafe.Add(pc, op.Short)
		case op.DoubleToInt:
			x, result := *rd(fp, pc, op.B), int32(0)
			if x > math.MinInt32 && x < math.MaxInt32 {
				result = int32(x)
			} else if x > 0 {
				result = math.MaxInt32
			} else if x < 0 {
				result = math.MinInt32
			}
			*ri(fp, pc, op.A) = result
			pc = unsafe.Add(pc, op.Short)
		case op.DoubleToLong:
			x, result := *rd(fp, pc, op.B), int64(0)
			if x > math.MinInt64 && x < math.MaxInt64 {
				result = int64(x)
			} else if x > 0 {
				result = math.MaxInt64
			} else if x < 0 {
				result = math.MinInt64
			}
			*rl(fp, pc, op.A) = result
			pc = unsafe.Add(pc, op.Short)

		// The library's most frequent natives.
		case op.MirrorOf:
			*ra(fp, pc, op.A) = *u32(at(base, *u32(at(base, *ra(fp, pc, op.B)), 0)), heap.TypeMirror)
			pc = unsafe.Add(pc, op.Short)
		case op.Hash:
			hash := *u32(at(base, *ra(fp, pc, op.B)), heap.HeaderOffset) >> 1
			if hash == 0 {
				goto slow
			}
			*ra(fp, pc, op.A) = hash
			pc = unsafe.Add(pc, op.Short)
		case op.RawAddress:
			address := uint64(*ra(fp, pc, op.B)) + uint64(*rl(fp, pc, op.C))
			if address < uint64(heap.ObjectsBase) || address > heap.Mask {
				goto slow
			}
			*ra(fp, pc, op.A) = uint32(address)
			pc = unsafe.Add(pc, op.Short)
		case op.Swap32:
			place := at(base, *ra(fp, pc, op.B))
			old := *i32(place, 0)
			if old == *ri(fp, pc, op.C) {
				*i32(place, 0) = *i32(fp, offset(pc, op.C)+4)
			}
			*ri(fp, pc, op.A) = old
			pc = unsafe.Add(pc, op.Short)
		case op.Swap64:
			place := at(base, *ra(fp, pc, op.B))
			old := *i64(place, 0)
			if old == *rl(fp, pc, op.C) {
				*i64(place, 0) = *i64(fp, offset(pc, op.C)+8)
			}
			*rl(fp, pc, op.A) = old
			pc = unsafe.Add(pc, op.Short)
		case op.CopyArray:
			args := unsafe.Add(fp, offset(pc, op.A))
			from, start, to, place, length := *u32(args, 0), *u32(args, 4), *u32(args, 8), *u32(args, 12), *u32(args, 16)
			t := *u32(at(base, from), 0)
			if from == to || t != *u32(at(base, to), 0) || *u32(at(base, t), heap.TypeElement) == 0 ||
				length > longestQuickCopy || int32(start|place) < 0 ||
				start+length > *u32(at(base, from), heap.LengthOffset) || place+length > *u32(at(base, to), heap.LengthOffset) {
				goto slow
			}
			shift := *u32(at(base, t), heap.TypeShift)
			source, sink := at(base, from+heap.DataOffset+start<<(shift&3)), at(base, to+heap.DataOffset+place<<(shift&3))
			done, size := uintptr(0), uintptr(length<<(shift&3))
			for ; done+8 <= size; done += 8 {
				*i64(sink, done) = *i64(source, done)
			}
			for ; done < size; done++ {
				*i8(sink, done) = *i8(source, done)
			}
			pc = unsafe.Add(pc, op.Short)

		default:
			goto slow
		}
		continue

	member: // target is a MemberName
		target = *u32(at(base, target+*u32(base, uintptr(op.MemberMethod))), 0)
		target = *u32(at(base, target+*u32(base, uintptr(op.ResolvedRecord))), 0)
	replace: // target is a method record
		if addressOf(base, fp)+*u32(at(base, target), op.MethodFrame) > *u32(base, uintptr(op.StackLimit)) {
			goto full
		}
		*u32(fp, op.FrameMethod) = target
		target = *u32(at(base, target), op.MethodEntry)
		goto jump

	call:
		{
			record, frame := *u32(pc, op.CallTarget), addressOf(base, fp)+uint32(*u16(pc, op.B))
			if frame+*u32(at(base, record), op.MethodFrame) > *u32(base, uintptr(op.StackLimit)) {
				goto full
			}
			callee := at(base, frame)
			*u32(callee, op.FrameMethod) = record
			*u32(callee, op.FrameCaller) = addressOf(base, pc)
			*u32(callee, op.FrameLocals) = *ra(fp, pc, op.CallArgs)
			*u32(callee, op.FrameLocals+4) = *ra(fp, pc, op.CallArgs+2)
			*u32(callee, op.FrameLocals+8) = *ra(fp, pc, op.CallArgs+4)
			*u32(callee, op.FrameLocals+12) = *ra(fp, pc, op.CallArgs+6)
			fp, target = callee, *u32(at(base, record), op.MethodEntry)
			goto jump
		}

	branch:
		target = *u32(pc, op.X)
	jump:
		pc = at(base, target)
		if budget--; budget <= 0 {
			goto leave
		}
	}

full:
	exit = StackFull
	goto leave
null:
	exit = Null
	goto leave
slow:
	exit = Slow
leave:
	*u32(base, uintptr(op.PC)) = addressOf(base, pc)
	*u32(base, uintptr(op.FP)) = addressOf(base, fp)
	*i32(base, uintptr(op.Budget)) = budget
	return exit
}
