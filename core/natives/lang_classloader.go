package natives

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func classLoader() methods {
	return methods{
		"registerNatives":    nothing,
		"defineClass0":       defineForLookup,
		"retrieveDirectives": assertionDirectives,
		"defineClass1": func(c call) (heap.Value, error) {
			return c.defineFromArray(2, c.definition(0, 1, 5, c.text(6)))
		},
		"defineClass2": func(c call) (heap.Value, error) {
			data, err := c.readable(c.Get(c.ref(2), "address").Long()+int64(c.int(3)), int64(c.int(4)))
			if err != nil {
				return 0, err
			}
			return c.define(data, c.definition(0, 1, 5, c.text(6)))
		},
		"findBootstrapClass": func(c call) (heap.Value, error) {
			name := classfile.Slashed(c.text(0))
			if !isLoadableName(name) {
				return 0, nil
			}
			class, err := c.Load(loading.Request{Loader: c.Boot, Name: name, Reason: loading.ForChild})
			return class.MirrorOrNull().Value(), err
		},
		"findLoadedClass0": func(c call) (heap.Value, error) {
			return c.FindLoaded(c.LoaderOf(c.ref(0)), classfile.Slashed(c.text(1))).MirrorOrNull().Value(), nil
		},
	}
}

// definition reads the arguments at the given indexes.
func (c call) definition(loader, name, domain int, source string) loading.Definition {
	return loading.Definition{
		Loader: c.LoaderOf(c.ref(loader)), Name: classfile.Slashed(c.text(name)), Named: c.ref(name) != heap.Null,
		ProtectionDomain: c.ref(domain), Source: source,
	}
}

// defineFromArray defines the class in the array, offset and length that start at an argument.
func (c call) defineFromArray(first int, d loading.Definition) (heap.Value, error) {
	if err := c.nonNull(first); err != nil {
		return 0, err
	}
	data, start, length := c.Heap.Bytes(c.ref(first)), int(c.int(first+1)), int(c.int(first+2))
	if length < 0 {
		return 0, &loading.Throw{Class: loading.ArrayIndexOutOfBounds}
	}
	if start < 0 || start+length > len(data) {
		return throw(loading.ArrayIndexOutOfBounds, "Array region %d..%d out of bounds for length %d", start, start+length, len(data))
	}
	return c.define(data[start:start+length], d)
}

func (c call) define(data []byte, d loading.Definition) (heap.Value, error) {
	class, err := c.DefineClass(data, d)
	return class.MirrorOrNull().Value(), err
}

func defineForLookup(c call) (heap.Value, error) {
	const nestmate, hidden, strong, vmAnnotations = 1, 2, 4, 8
	lookup, flags := c.class(1), c.int(8)
	d := c.definition(0, 2, 6, "")
	d.Hidden, d.Trusted, d.ClassData = flags&hidden != 0, flags&vmAnnotations != 0, c.ref(9)
	d.Strong = d.Hidden && flags&strong != 0
	var err error
	if flags&nestmate != 0 {
		if d.NestHost, err = c.NestHost(lookup); err != nil {
			return 0, err
		}
	}
	mirror, err := c.defineFromArray(3, d)
	switch class := c.Mirrored(mirror.Ref()); {
	case err != nil:
		return 0, err
	case !class.InPackageOf(lookup):
		return 0, illegalArgument("Lookup class and defined class are in different packages")
	case c.bool(7):
		return mirror, c.Initialize(class)
	default:
		return mirror, c.Link(class)
	}
}

func assertionDirectives(c call) (heap.Value, error) {
	directives, err := c.Construct("java/lang/AssertionStatusDirectives", "()V")
	if err != nil {
		return 0, err
	}
	names, enabled := map[bool][]string{}, map[bool][]byte{}
	for _, option := range c.host.Options.Assertions {
		if option.Pattern == "" {
			c.Set(directives, "deflt", heap.Bool(option.Enable))
			continue
		}
		name, isPackage := strings.CutSuffix(option.Pattern, "...")
		names[isPackage], enabled[isPackage] = append(names[isPackage], name), append(enabled[isPackage], byte(heap.Bool(option.Enable)))
	}
	for i, fields := range [][2]string{{"classes", "classEnabled"}, {"packages", "packageEnabled"}} {
		flags := c.Heap.NewArray(c.ArrayOf(c.Primitive('Z')).Type, len(enabled[i == 1]))
		copy(c.Heap.Bytes(flags), enabled[i == 1])
		c.SetRef(directives, fields[0], c.NewStringArray(names[i == 1]))
		c.SetRef(directives, fields[1], flags)
	}
	return directives.Value(), nil
}

func bootLoader() methods {
	return methods{
		"setBootLoaderUnnamedModule0": func(c call) (heap.Value, error) {
			c.Boot.Unnamed.Object = c.ref(0)
			return 0, nil
		},
		"getSystemPackageNames": func(c call) (heap.Value, error) {
			return c.NewStringArray(slices.Sorted(maps.Keys(c.bootPackages()))).Value(), nil
		},
		"getSystemPackageLocation": func(c call) (heap.Value, error) {
			return c.optionalString(c.bootPackages()[c.text(0)]).Value(), nil
		},
	}
}

// bootPackages returns the location of each package from which the boot loader has defined a class.
func (c call) bootPackages() map[string]string {
	locations := map[string]string{}
	for _, class := range c.Classes() {
		if class != nil && class.Loader.IsBoot() && class.Source != "" && class.Package() != "" {
			locations[class.Package()] = cmp.Or(class.Module.Location, strings.TrimPrefix(class.Source, "file:"))
		}
	}
	return locations
}

func nativeImageBuffer() methods {
	return methods{"getNativeMap": func(c call) (heap.Value, error) {
		image, state := c.host.Image, &c.host.runtime
		if c.text(0) != c.host.ImagePath {
			return 0, nil
		}
		if state.image == 0 {
			state.image = c.mapView(image, image.Size())
		}
		return c.directBuffer(state.image, image.Size())
	}}
}
