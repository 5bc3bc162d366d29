package natives

import (
	"math"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// ofClass adapts a native of java.lang.Class that needs only its receiver, or only its first argument.
func ofClass(f func(c call, class *loading.Class) (heap.Value, error)) native {
	return requiring(func(c call) (heap.Value, error) { return f(c, c.class(0)) }, 0)
}

// ofClassFile is ofClass for a native whose answer is null for arrays and primitive types.
func ofClassFile(f func(c call, class *loading.Class) (heap.Ref, error)) native {
	return ofClass(func(c call, class *loading.Class) (heap.Value, error) {
		if class.File == nil {
			return 0, nil
		}
		return object(f(c, class))
	})
}

func classTest(test func(*loading.Class) bool) native {
	return ofClass(func(_ call, class *loading.Class) (heap.Value, error) { return heap.Bool(test(class)), nil })
}

func classAttribute(name string) native {
	return ofClassFile(func(c call, class *loading.Class) (heap.Ref, error) {
		return c.attributeBytes(class, class.File.Attributes, name), nil
	})
}

func class() methods {
	return methods{
		"registerNatives":          nothing,
		"forName0":                 requiring(forName, 0),
		"getPrimitiveClass":        primitiveClass,
		"desiredAssertionStatus0":  ofClass(desiredAssertionStatus),
		"isHidden":                 classTest(func(class *loading.Class) bool { return class.Hidden }),
		"isRecord0":                classTest((*loading.Class).IsRecord),
		"getRawAnnotations":        classAttribute("RuntimeVisibleAnnotations"),
		"getRawTypeAnnotations":    classAttribute("RuntimeVisibleTypeAnnotations"),
		"getConstantPool":          ofClassFile(newConstantPool),
		"getEnclosingMethod0":      ofClassFile(enclosingMethod),
		"getDeclaringClass0":       ofClassFile(declaringClass),
		"getPermittedSubclasses0":  ofClassFile(permittedSubclasses),
		"getRecordComponents0":     ofClassFile(recordComponents),
		"getDeclaredClasses0":      ofClass(declaredClasses),
		"getNestMembers0":          ofClass(nestMembers),
		"getDeclaredFields0":       ofClass(declaredFields),
		"getDeclaredMethods0":      ofClass(declaredMethods),
		"getDeclaredConstructors0": ofClass(declaredConstructors),
		"getClassAccessFlagsRaw0":  ofClass(accessFlags),
		"getClassFileVersion0":     ofClass(classFileVersion),
		"isAssignableFrom":         requiring(func(c call) (heap.Value, error) { return heap.Bool(c.class(1).IsSubtypeOf(c.class(0))), nil }, 1),
		"initClassName": ofClass(func(c call, class *loading.Class) (heap.Value, error) {
			name := c.Intern(class.BinaryName())
			c.SetRef(class.Mirror, "name", name)
			return name.Value(), nil
		}),
		"getSuperclass": ofClass(func(_ call, class *loading.Class) (heap.Value, error) {
			if class.IsInterface() {
				return 0, nil
			}
			return class.Super.MirrorOrNull().Value(), nil
		}),
		"getInterfaces0": ofClass(func(c call, class *loading.Class) (heap.Value, error) {
			return c.NewClassArray(class.Interfaces).Value(), nil
		}),
		"getNestHost0": ofClass(func(c call, class *loading.Class) (heap.Value, error) {
			host, err := c.NestHost(class)
			return host.MirrorOrNull().Value(), err
		}),
		"getGenericSignature0": ofClassFile(func(c call, class *loading.Class) (heap.Ref, error) {
			return c.signature(class, class.File.Attributes), nil
		}),
		"getSimpleBinaryName0": ofClassFile(func(c call, class *loading.Class) (heap.Ref, error) {
			entry, _ := class.InnerClassEntry()
			return c.optionalString(class.File.Pool.Utf8(entry.Name)), nil
		}),
	}
}

func forName(c call) (heap.Value, error) {
	given := c.text(0)
	name := classfile.Slashed(given)
	if strings.Contains(given, "/") {
		return throw(loading.ClassNotFoundException, "%s", given)
	}
	var class *loading.Class
	var err error
	if isLoadableName(name) {
		class, err = c.Load(loading.Request{Loader: c.LoaderOf(c.ref(2)), Name: name, Reason: loading.ForName})
	}
	if class == nil && err == nil {
		return 0, c.ThrowNew(loading.ClassNotFoundException, "(Ljava/lang/String;)V", name)
	}
	if err == nil && c.bool(1) {
		err = c.Initialize(class)
	}
	return class.MirrorOrNull().Value(), err
}

// isLoadableName rules out the names for which HotSpot does not even ask the loader.
func isLoadableName(name string) bool {
	if len(name) > math.MaxUint16 {
		return false
	}
	if element := strings.TrimLeft(name, "["); element != name {
		if len(element) < 2 || element[0] != 'L' {
			return true // Load checks the rest of the descriptor
		}
		name = strings.TrimSuffix(element[1:], ";")
	}
	return name != "" && name[0] != '/' && !strings.Contains(name, "//") && !strings.ContainsAny(name, ";[")
}

func primitiveClass(c call) (heap.Value, error) {
	name := c.text(0)
	for _, letter := range []byte(classfile.PrimitiveLetters) {
		if classfile.PrimitiveName(letter) == name {
			return c.Primitive(letter).Mirror.Value(), nil
		}
	}
	return throw(loading.ClassNotFoundException, "%s", name)
}

// desiredAssertionStatus applies -ea and -da: a class's own option, else that of its nearest package, else the default.
func desiredAssertionStatus(c call, class *loading.Class) (heap.Value, error) {
	options := c.host.Options
	if len(options.Assertions) == 0 || class.File == nil {
		return heap.Bool(options.SystemAssertions && class.Loader.IsBoot()), nil
	}
	patterns := []string{class.BinaryName(), classfile.Dotted(class.Package()) + "..."}
	for outer := classfile.PackageOf(class.Package()); outer != ""; outer = classfile.PackageOf(outer) {
		patterns = append(patterns, classfile.Dotted(outer)+"...")
	}
	if !class.Loader.IsBoot() {
		patterns = append(patterns, "")
	}
	for _, pattern := range patterns {
		for _, option := range slices.Backward(options.Assertions) {
			if option.Pattern == pattern {
				return heap.Bool(option.Enable), nil
			}
		}
	}
	return heap.Bool(options.SystemAssertions && class.Loader.IsBoot()), nil
}

func accessFlags(_ call, class *loading.Class) (heap.Value, error) {
	if class.IsArray() {
		return 0, nil
	}
	return heap.Int(class.Flags), nil
}

func classFileVersion(_ call, class *loading.Class) (heap.Value, error) {
	if file := class.Element().File; file != nil {
		return heap.Int(uint32(file.Minor)<<16 | uint32(file.Major)), nil
	}
	return classfile.NewestVersion, nil
}

// attributeBytes returns an attribute's body as a byte[], or null.
func (c call) attributeBytes(class *loading.Class, attributes classfile.Attributes, name string) heap.Ref {
	if body, found := attributes.Find(&class.File.Pool, name); found {
		return c.NewBytes([]byte(body))
	}
	return heap.Null
}

func (c call) signature(class *loading.Class, attributes classfile.Attributes) heap.Ref {
	pool := &class.File.Pool
	return c.optionalString(pool.Utf8(attributes.Index(pool, "Signature")))
}
