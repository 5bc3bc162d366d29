package natives

import (
	"maps"
	"strings"

	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// Most of Java 8's natives do what one of 25's does, under another name or with other arguments. These helpers say so.

// renamed adds names to a table. Each is written "new=old", or "new" where the old name is the new one and a 0.
func renamed(table methods, names ...string) methods {
	for _, each := range names {
		name, old, isSpelt := strings.Cut(each, "=")
		if !isSpelt {
			old = name + "0"
		}
		table[name] = table[old]
	}
	return table
}

// merged joins tables. A later one wins.
func merged(table methods, others ...methods) methods {
	for _, other := range others {
		maps.Copy(table, other)
	}
	return table
}

// with calls a native with other arguments.
func (c call) with(f native, args ...heap.Value) (heap.Value, error) {
	c.args = args
	return f(c)
}

// zero stands among the indexes of taking for an argument that is 0, false or null.
const zero = -1

// taking implements a native by another, which gets the arguments at some indexes.
func taking(f native, indexes ...int) native {
	return func(c call) (heap.Value, error) {
		args := make([]heap.Value, len(indexes))
		for i, index := range indexes {
			if index != zero {
				args[i] = c.args[index]
			}
		}
		return c.with(f, args...)
	}
}

// withoutReceiver implements an instance method by a static one.
func withoutReceiver(f native) native {
	return func(c call) (heap.Value, error) { return c.with(f, c.args[1:]...) }
}

// onOwnDescriptor implements an instance method by a native whose first argument is the receiver's FileDescriptor.
func onOwnDescriptor(f native) native {
	return func(c call) (heap.Value, error) {
		return c.with(f, append([]heap.Value{c.Get(c.ref(0), "fd")}, c.args[1:]...)...)
	}
}

// withoutDetail drops the message of what a native throws.
func withoutDetail(f native) native {
	return func(c call) (heap.Value, error) {
		result, err := f(c)
		if thrown := loading.AsThrow(err); thrown != nil {
			thrown.Message = ""
		}
		return result, err
	}
}

// fixed returns a builder of a fixed table.
func fixed(all methods) func() methods { return func() methods { return all } }
