package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func unsafe8() methods {
	all := renamed(unsafeMethods(), "objectFieldOffset", "staticFieldOffset", "staticFieldBase", "arrayBaseOffset", "arrayIndexScale",
		"shouldBeInitialized", "ensureClassInitialized", "defineClass", "getLoadAverage", "setMemory", "copyMemory", "freeMemory",
		"getObject=getReference", "getObjectVolatile=getReference", "putObject=putInt", "putObjectVolatile=putInt",
		"putOrderedObject=putInt", "putOrderedInt=putInt", "putOrderedLong=putInt", "putAddress=putInt",
		"compareAndSwapObject=putInt", "compareAndSwapInt=putInt", "compareAndSwapLong=putInt")
	for _, letter := range []byte("BSCIJFD") {
		all["get"+typeTitle(letter)+"(J)"+string(letter)] = taking(readValue(letter), 0, zero, 1)
	}
	return merged(all, methods{
		"getAddress":           all["getLong(J)J"],
		"addressSize":          constant(8),
		"pageSize":             constant(4096),
		"allocateMemory":       allocating(1, all["allocateMemory0"]),
		"reallocateMemory":     allocating(2, all["reallocateMemory0"]),
		"defineAnonymousClass": requiring(defineAnonymousClass, 1, 2),
	})
}

// allocating adds the checks that a later library makes itself, for a native whose argument i is a size.
func allocating(i int, allocate native) native {
	return func(c call) (heap.Value, error) {
		if c.long(i) < 0 {
			return 0, illegalArgument("")
		} else if c.long(i) == 0 {
			return 0, nil
		}
		address, err := allocate(c)
		if address == 0 {
			err = &loading.Throw{Class: loading.OutOfMemoryError}
		}
		return address, err
	}
}

// defineAnonymousClass defines a class that has no name to be found by, and the access of its host.
func defineAnonymousClass(c call) (heap.Value, error) {
	host := c.class(1)
	mirror, err := c.define(c.Heap.Bytes(c.ref(2)), loading.Definition{
		Loader: host.Loader, ProtectionDomain: c.GetRef(host.Mirror, "protectionDomain"), Hidden: true, Trusted: true, Host: host,
	})
	if err != nil {
		return 0, err
	}
	class := c.Mirrored(mirror.Ref())
	class.Keep(host.Mirror)
	for index, patch := range c.Heap.Refs(c.ref(3)) {
		if patch != heap.Null && !c.PatchConstant(class, uint16(index), patch) {
			return throw(loading.UnsupportedOperation, "Loaderlab patches only the String and Class constants of an anonymous class")
		}
	}
	return mirror, c.Link(class)
}

func bits8() methods {
	return methods{"copySwapMemory0": taking(unsafeMethods()["copySwapMemory0"], zero, 0, 1, 2, 3, 4, 5)}
}
