package natives

import (
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func accessController8() methods {
	return methods{
		"doPrivileged":                     requiring(doPrivileged, 0),
		"getStackAccessControlContext":     stackContext,
		"getInheritedAccessControlContext": func(c call) (heap.Value, error) { return c.Get(c.Java, "inheritedAccessControlContext"), nil },
	}
}

// doPrivileged only runs the action. Its frame is what grants the privilege.
func doPrivileged(c call) (heap.Value, error) {
	result, err := c.CallVirtual(c.ref(0), "run", "()Ljava/lang/Object;")
	if c.IsA(err, "java/lang/Exception") && !c.IsA(err, "java/lang/RuntimeException") {
		return 0, c.ThrowNew("java/security/PrivilegedActionException", "(Ljava/lang/Exception;)V", c.Throwable(loading.AsThrow(err)))
	}
	return result, err
}

func isDoPrivileged(m *loading.Method) bool {
	return m.Name == "doPrivileged" && m.Flags.Has(classfile.Native) && m.Class.Is("java/security/AccessController")
}

// stackContext gathers the protection domains on the stack, down to the first caller of doPrivileged.
func stackContext(c call) (heap.Value, error) {
	var domains []heap.Ref
	privileged, given := false, heap.Null
	for f := range c.Frames() {
		m := f.Method()
		if !m.Class.Loader.IsBoot() {
			if domain := c.GetRef(m.Class.Mirror, "protectionDomain"); domain != heap.Null && !slices.Contains(domains, domain) {
				domains = append(domains, domain)
			}
		}
		if privileged && !f.IsReflective() && !m.Class.Is("java/security/AccessController") {
			break
		}
		if !privileged && isDoPrivileged(m) {
			if args := c.Arguments(f); len(args) > 1 {
				given = args[1].Ref()
			}
			privileged = true
		}
	}
	if domains == nil && privileged && given == heap.Null {
		return 0, nil // only the library is at work
	}
	class, err := c.InitializedClass("java/security/AccessControlContext")
	if err != nil {
		return 0, err
	}
	context := c.Heap.New(class.Type)
	if domains != nil {
		c.SetRef(context, "context", c.NewArray(c.Boot.Loaded("java/security/ProtectionDomain"), domains...))
	}
	c.SetRef(context, "privilegedContext", given)
	c.Set(context, "isPrivileged", heap.Bool(privileged))
	c.Set(context, "isAuthorized", heap.Bool(true))
	return context.Value(), nil
}

func securityManager8() methods {
	// foreign returns the innermost class whose loader is not one of the JDK's own, and its depth, unless doPrivileged comes first.
	foreign := func(c call) (*loading.Class, int) {
		system := c.GetStatic(c.Boot.Loaded("java/lang/ClassLoader"), "scl").Ref()
		for depth, class := range c.callers()[1:] {
			if class.Is("java/security/AccessController") {
				break
			}
			trusted := system
			for trusted != heap.Null && trusted != class.Loader.Object {
				trusted = c.GetRef(trusted, "parent")
			}
			if trusted != class.Loader.Object {
				return class, depth
			}
		}
		return nil, -1
	}
	return methods{
		"getClassContext": func(c call) (heap.Value, error) {
			var classes []*loading.Class
			for f := range c.Frames() {
				if m := f.Method(); !f.IsReflective() && !m.Flags.Has(classfile.Native) {
					classes = append(classes, m.Class)
				}
			}
			return c.NewClassArray(classes).Value(), nil
		},
		"classDepth": number(func(c call) int64 {
			return int64(slices.IndexFunc(c.callers()[1:], func(class *loading.Class) bool { return class.BinaryName() == c.text(1) }))
		}),
		"classLoaderDepth0": func(c call) (heap.Value, error) {
			_, depth := foreign(c)
			return heap.Int(depth), nil
		},
		"currentLoadedClass0": func(c call) (heap.Value, error) {
			class, _ := foreign(c)
			return class.MirrorOrNull().Value(), nil
		},
		"currentClassLoader0": func(c call) (heap.Value, error) {
			if class, _ := foreign(c); class != nil {
				return class.Loader.Object.Value(), nil
			}
			return 0, nil
		},
	}
}
