package verify

import "slices"

// flow merges a state into that of an instruction (JVMS 4.10.2.2), and marks it if that changes anything.
func (n *inferrer) flow(number int, from *state) {
	to := &n.nodes[number]
	if !to.reached {
		to.state, to.reached, to.changed = *from, true, true
		return
	}
	if !n.spend(1 + len(to.stack) + len(to.locals)) {
		return
	}
	n.mergeStack(to, from.stack)
	n.mergeLocals(to, from.locals)
	n.mergeSubroutines(to, from.subroutines)
	if to.constructed && !from.constructed {
		to.constructed, to.changed = false, true
	}
	if !to.abandoned && from.abandoned {
		to.abandoned, to.changed = true, true
	}
}

func (n *inferrer) mergeStack(to *node, stack []vtype) {
	if len(stack) != len(to.stack) {
		n.fail("Inconsistent stack height %d != %d", len(stack), len(to.stack))
		return
	}
	fits := true
	for i := len(stack) - 1; i >= 0 && fits; i-- {
		fits = n.isAssignable(stack[i], to.stack[i])
	}
	if fits {
		return
	}
	to.stack, to.changed = n.keep(to.stack), true
	for i, t := range slices.Backward(stack) {
		if to.stack[i] = n.join(to.stack[i], t, false); to.stack[i] == top {
			n.fail("Mismatched stack types")
		}
	}
}

func (n *inferrer) mergeLocals(to *node, locals []vtype) {
	if len(to.locals) > len(locals) {
		to.locals, to.changed = to.locals[:len(locals)], true
	}
	i := 0
	for i < len(to.locals) && (locals[i] == to.locals[i] || n.isAssignable(locals[i], to.locals[i])) {
		i++
	}
	if i == len(to.locals) {
		return
	}
	merged := n.keep(to.locals)
	for ; i < len(merged); i++ {
		merged[i] = n.join(locals[i], merged[i], false)
	}
	for len(merged) > 0 && merged[len(merged)-1] == top {
		merged = merged[:len(merged)-1]
	}
	to.locals, to.changed = merged, true
}

func (n *inferrer) isAssignable(value, target vtype) bool {
	return n.join(value, target, true) == target
}

// join returns the nearest type above two others, or top. It loads the target before the value.
// When assigning, the only question is whether that is the target, and any object passes for an interface.
func (n *inferrer) join(value, target vtype, assigning bool) vtype {
	switch {
	case value == target:
		return value
	case !value.isInitializedRef() || !target.isInitializedRef():
		return top
	case value == null || target == n.object:
		return target
	case target == null:
		return value
	case value == n.object:
		if assigning && target.isClass() && isInterface(n.classOf(target)) {
			return target
		}
		return value
	case value.isArray() || target.isArray():
		return n.joinArrays(value, target, assigning)
	}
	return n.joinClasses(value, target, assigning)
}

func (n *inferrer) joinArrays(value, target vtype, assigning bool) vtype {
	if n.isArrayInterface(target) {
		return target
	} else if n.isArrayInterface(value) {
		return value
	}
	value, target = n.withObjectElements(value), n.withObjectElements(target)
	if value.dimensions() == target.dimensions() {
		return n.join(value.element(), target.element(), assigning).array(value.dimensions())
	}
	shallower := value
	if target.dimensions() < value.dimensions() {
		shallower = target
	}
	if n.isArrayInterface(shallower.element()) {
		return shallower
	}
	return n.object.array(shallower.dimensions())
}

// withObjectElements treats the innermost arrays of a primitive type as objects.
func (n *inferrer) withObjectElements(t vtype) vtype {
	if t.kind() == instance {
		return t
	}
	return n.object.array(t.dimensions() - 1)
}

func (n *inferrer) joinClasses(value, target vtype, assigning bool) vtype {
	targetClass := n.classOf(target)
	if isInterface(targetClass) {
		if assigning {
			return target
		}
		return n.object
	}
	valueClass := n.classOf(value)
	switch {
	case n.extends(valueClass, targetClass):
		return target
	case assigning || isInterface(valueClass) || n.failed():
		return n.object
	case n.extends(targetClass, valueClass):
		return value
	}
	for super := valueClass.Superclass(); super != nil; super = super.Superclass() {
		if n.extends(targetClass, super) {
			return n.ancestor(super)
		}
	}
	return n.object
}
