package natives

import (
	"maps"
	"slices"
	"strings"

	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func class8() methods {
	field := func(name string) native {
		return func(c call) (heap.Value, error) { return c.Get(c.ref(0), name), nil }
	}
	return merged(class(), methods{
		"isInterface":          classTest((*loading.Class).IsInterface),
		"isArray":              classTest((*loading.Class).IsArray),
		"isPrimitive":          classTest((*loading.Class).IsPrimitive),
		"getModifiers":         field("modifiers"),
		"getComponentType":     field("componentType"),
		"getProtectionDomain0": field("protectionDomain"),
		"getName0":             func(c call) (heap.Value, error) { return c.Intern(c.class(0).BinaryName()).Value(), nil },
		"setSigners": action(func(c call) {
			if c.class(0).File != nil {
				c.SetRef(c.ref(0), "signers", c.ref(1))
			}
		}),
		"getSigners": func(c call) (heap.Value, error) {
			if signers := c.Get(c.ref(0), "signers"); signers != 0 {
				return c.with(cloneObject, signers)
			}
			return 0, nil
		},
	})
}

func classLoader8() methods {
	all := classLoader()
	return merged(all, methods{
		"defineClass0":       taking(withoutBoundsDetail(all["defineClass1"]), 0, 1, 2, 3, 4, 5, zero),
		"defineClass1":       withoutBoundsDetail(all["defineClass1"]),
		"findBootstrapClass": withoutReceiver(all["findBootstrapClass"]),
		"findBuiltinLib":     nativeLibraries()["findBuiltinLib"],
		"resolveClass0":      requiring(nothing, 1), // HotSpot links nothing here either
	})
}

// withoutBoundsDetail drops the message of an ArrayIndexOutOfBoundsException.
func withoutBoundsDetail(f native) native {
	return func(c call) (heap.Value, error) {
		result, err := f(c)
		if thrown := loading.AsThrow(err); thrown != nil && thrown.Class == loading.ArrayIndexOutOfBounds {
			thrown.Message = ""
		}
		return result, err
	}
}

func nativeLibrary8() methods {
	load := nativeLibraries()["load"]
	return methods{"find": constant(0), "unload": nothing, "load": func(c call) (heap.Value, error) {
		loaded, err := load(c)
		c.Set(c.ref(0), "loaded", loaded)
		return 0, err
	}}
}

func proxy8() methods {
	return methods{"defineClass0": taking(classLoader()["defineClass1"], 0, 1, 2, 3, 4, zero, zero)}
}

// The library gives and takes the names of packages with a final slash.
func package8() methods {
	return methods{
		"getSystemPackage0": func(c call) (heap.Value, error) {
			return c.optionalString(c.bootPackages()[strings.TrimSuffix(c.text(0), "/")]).Value(), nil
		},
		"getSystemPackages0": func(c call) (heap.Value, error) {
			names := slices.Sorted(maps.Keys(c.bootPackages()))
			for i := range names {
				names[i] += "/"
			}
			return c.NewStringArray(names).Value(), nil
		},
	}
}

func reflection8() methods {
	return merged(reflection(), methods{"getCallerClass(I)Ljava/lang/Class;": func(c call) (heap.Value, error) {
		if classes, depth := c.callers(), int(c.int(0)); depth >= 0 && depth < len(classes) {
			return classes[depth].Mirror.Value(), nil
		}
		return 0, nil
	}})
}

// callers returns the class of each frame that does more than carry a reflective call, from this native on.
func (c call) callers() (classes []*loading.Class) {
	for f := range c.Frames() {
		if !f.IsReflective() {
			classes = append(classes, f.Method().Class)
		}
	}
	return classes
}
