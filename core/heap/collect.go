package heap

// Collect frees the objects that neither roots nor Locals reach. It returns the java.lang.ref objects
// that are due to be enqueued. Soft references are cleared only if asked.
// Until the next allocation, IsLive tells the survivors from the dead.
func (h *Heap) Collect(roots func(visit func(Ref)), clearSoft bool) []Ref {
	c := collection{Heap: h, clearSoft: clearSoft, lines: make([]bool, h.frontier/lineSize+1)}
	c.visitor = c.visit
	h.marks = append(h.marks[:0], make([]uint64, h.frontier/(8*64)+1)...)
	h.live, h.allocated = 0, 0
	roots(c.visitor)
	for _, object := range h.Locals {
		c.visit(object)
	}
	c.drain()
	c.clearDead(Soft, Weak)
	c.reviveFinalizable()
	c.clearDead(Soft, Weak, Phantom)
	c.findHoles()
	return c.due
}

// IsLive reports whether an object survived the last collection.
func (h *Heap) IsLive(object Ref) bool { return h.marks[object/(8*64)]&(1<<(object/8%64)) != 0 }

type collection struct {
	*Heap
	clearSoft  bool
	visitor    func(Ref)
	lines      []bool // those that a live object touches
	unscanned  []Ref
	references [Phantom + 1][]Ref // whose referent is not traced
	due        []Ref
}

// isObject is false for null, and for the code addresses that jsr leaves in frames.
func (h *Heap) isObject(object Ref) bool { return Addr(object)-ObjectsBase < h.frontier-ObjectsBase }

func (c *collection) visit(object Ref) {
	if !c.isObject(object) || c.IsLive(object) {
		return
	}
	c.marks[object/(8*64)] |= 1 << (object / 8 % 64)
	c.unscanned = append(c.unscanned, object)
}

func (c *collection) drain() {
	for len(c.unscanned) > 0 {
		object := c.unscanned[len(c.unscanned)-1]
		c.unscanned = c.unscanned[:len(c.unscanned)-1]
		c.scan(object)
	}
}

func (c *collection) scan(object Ref) {
	layout := c.layoutOf(object)
	size := c.sizeOf(object, layout)
	c.live += size
	for line, last := Addr(object)/lineSize, object.Field(size-1)/lineSize; line <= last; line++ {
		c.lines[line] = true
	}
	c.visitHeld(object, layout, c.visitor)
	if layout.Strength != Strong && *c.referent(object) != Null {
		c.discover(object, layout.Strength)
	}
}

// visitHeld visits what an object holds strongly.
func (h *Heap) visitHeld(object Ref, layout *Layout, visit func(Ref)) {
	for _, offset := range layout.Refs {
		visit(*h.RefAt(object.Field(offset)))
	}
	if layout.Component != 0 {
		for _, element := range h.Refs(object) {
			visit(element)
		}
	}
	if visit(layout.mirror); layout.Hidden != nil {
		layout.Hidden(object, visit)
	}
}

func (h *Heap) referent(reference Ref) *Ref { return h.RefAt(reference.Field(h.ReferentField)) }

func (c *collection) discover(reference Ref, strength Strength) {
	awaitsFinalizer := strength == Final && *c.RefAt(reference.Field(c.NextField)) != Null
	if awaitsFinalizer || strength == Soft && !c.clearSoft {
		c.visit(*c.referent(reference))
		return
	}
	c.references[strength] = append(c.references[strength], reference)
}

// takeDead removes the references of one strength and returns those whose referent is unmarked.
func (c *collection) takeDead(strength Strength) []Ref {
	var dead []Ref
	for _, reference := range c.references[strength] {
		if !c.IsLive(*c.referent(reference)) {
			dead = append(dead, reference)
		}
	}
	c.references[strength] = nil
	c.due = append(c.due, dead...)
	return dead
}

func (c *collection) clearDead(strengths ...Strength) {
	for _, strength := range strengths {
		for _, reference := range c.takeDead(strength) {
			*c.referent(reference) = Null
		}
	}
}

// reviveFinalizable keeps what finalizers will see. A final reference that points to itself is spent.
func (c *collection) reviveFinalizable() {
	for len(c.references[Final]) > 0 {
		for _, reference := range c.takeDead(Final) {
			*c.RefAt(reference.Field(c.NextField)) = reference
			c.visit(*c.referent(reference))
		}
		c.drain()
	}
}

func (c *collection) findHoles() {
	*c.U32(NextAddr), *c.U32(LimitAddr) = 0, 0
	c.smallHoles, c.largeHoles = c.smallHoles[:0], nil
	for line, end := Addr(ObjectsBase/lineSize), c.frontier/lineSize; line < end; line++ {
		first := line
		for line < end && !c.lines[line] {
			line++
		}
		if hole := (span{first * lineSize, line * lineSize}); hole.size() >= bufferSize {
			c.largeHoles = append(c.largeHoles, hole)
		} else if hole.size() > 0 {
			c.smallHoles = append(c.smallHoles, hole)
		}
	}
}
