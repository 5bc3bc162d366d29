package verify

import "loaderlab/core/classfile"

// The first tag of each form of frame (JVMS 4.7.4).
const (
	sameLocalsFrame    = 64
	reservedFrame      = 128
	sameLocalsExtended = 247
	chopFrame          = 248
	sameExtended       = 251
	appendFrame        = 252
	fullFrame          = 255
)

// mapReader reads a StackMapTable. Past the end it gives zeros and sets short.
type mapReader struct {
	rest  string
	short bool
}

func (r *mapReader) u1() int {
	if r.rest == "" {
		r.short = true
		return 0
	}
	value := r.rest[0]
	r.rest = r.rest[1:]
	return int(value)
}

func (r *mapReader) u2() int { return r.u1()<<8 | r.u1() }

// header reads a frame's tag, and its distance from the frame before it.
func (r *mapReader) header() (tag, distance int) {
	if tag = r.u1(); tag < reservedFrame {
		return tag, tag%sameLocalsFrame + 1
	}
	return tag, r.u2() + 1
}

// item reads a verification_type_info.
func (r *mapReader) item() (tag vtype, operand int) {
	if tag = vtype(r.u1()); tag == instance || tag == uninitialized {
		operand = r.u2()
	}
	return tag, operand
}

func hasOneStackItem(tag int) bool {
	return tag >= sameLocalsFrame && tag < reservedFrame || tag == sameLocalsExtended
}

// readStackMap expands the method's stack map, which starts from the frame on entry.
func (c *checker) readStackMap(f frame) {
	c.frames, c.frameIndex = c.frames[:0], zeroed(c.frameIndex, c.count)
	if c.stackMap == "" {
		return
	}
	r := mapReader{rest: c.stackMap}
	count := r.u2()
	if c.checkLength(&r); count == 0 {
		return
	}
	for ; count > 0 && r.rest != "" && !c.failed(); count-- {
		c.readFrame(&r, &f)
		if !c.startsInstruction(f.offset) {
			c.fail(fault{reason: badStackMap, current: &f}, "StackMapTable error: bad offset")
			return
		}
		c.frames = append(c.frames, f)
		c.frameIndex[c.numberAt(f.offset)] = int32(len(c.frames))
	}
	if count > 0 || r.rest != "" {
		c.failStackMap("wrong attribute size")
	}
}

// readFrame turns a frame into the one that follows it. They share their locals where they can.
func (c *checker) readFrame(r *mapReader, f *frame) {
	tag, distance := r.header()
	c.checkLength(r)
	f.offset, f.stack = f.offset+distance, nil
	switch {
	case tag < sameLocalsFrame || tag == sameExtended:
	case hasOneStackItem(tag):
		f.stack = c.readSlots(r, nil, 1, c.code.MaxStack)
	case tag < sameLocalsExtended:
		c.failStackMap("reserved frame type")
	case tag < sameExtended:
		c.chop(f, sameExtended-tag)
	case tag < fullFrame:
		f.setLocals(c.readSlots(r, f.locals, tag-sameExtended, c.code.MaxLocals))
	default:
		f.setLocals(c.readSlots(r, nil, r.u2(), c.code.MaxLocals))
		f.stack = c.readSlots(r, nil, r.u2(), c.code.MaxStack)
	}
}

const badArraySize = "StackMapTable format error: bad type array size"

func (c *checker) chop(f *frame, count int) {
	for range count {
		if len(f.locals) == 0 {
			c.failFormat(badArraySize)
			return
		}
		last := len(f.locals) - 1
		if f.locals[last].isHalf() {
			last--
		}
		f.locals = f.locals[:last]
	}
	c.spend(len(f.locals))
	f.setLocals(f.locals)
}

// readSlots returns the given slots followed by those of some more items.
func (c *checker) readSlots(r *mapReader, before []vtype, count int, limit uint16) []vtype {
	c.scratch = append(c.scratch[:0], before...)
	// HotSpot reads on past a bad offset, so an unreadable item later in the list is the fault that it reports.
	anyBadOffset := false
	for c.checkLength(r); count > 0 && !c.failed(); count-- {
		t, badOffset := c.readType(r)
		c.scratch, anyBadOffset = appendSlots(c.scratch, t), anyBadOffset || badOffset
	}
	if anyBadOffset {
		c.failFormat("StackMapTable format error: bad offset for Uninitialized")
	}
	if len(c.scratch) > int(limit) {
		c.failFormat(badArraySize)
	}
	return c.keep(c.scratch)
}

func (c *checker) readType(r *mapReader) (t vtype, badOffset bool) {
	tag, operand := r.item()
	switch c.checkLength(r); {
	case tag < instance:
		return tag, false
	case tag > uninitialized:
		c.failStackMap("bad verification type")
	case tag == instance && c.isConstant(operand, classTag):
		return c.classAt(uint16(operand)), false
	case tag == instance:
		c.failStackMap("bad class index")
	case c.startsInstruction(operand) && classfile.Opcode(c.code.Bytecode[operand]) == classfile.New:
		return numbered(uninitialized, operand), false
	default:
		return top, true
	}
	return top, false
}

func (c *checker) checkLength(r *mapReader) {
	if r.short {
		c.failStackMap("access beyond the end of attribute")
	}
}

// failStackMap reports one of the faults after which not even version 50 falls back to inference.
func (c *checker) failStackMap(what string) {
	c.report(&Error{Malformed: true, Message: "StackMapTable format error: " + what, final: true})
}
