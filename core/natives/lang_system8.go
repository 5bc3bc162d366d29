package natives

import (
	"strconv"
	"strings"

	"loaderlab/core/heap"
)

func system8() methods {
	all := system()
	return merged(all, methods{"arraycopy": withoutDetail(all["arraycopy"]), "initProperties": initProperties})
}

func initProperties(c call) (heap.Value, error) {
	var all [][2]string
	for _, p := range machineProperties() {
		if name, isLocale := strings.CutPrefix(p[0], "display."); isLocale {
			all = append(all, [2]string{"user." + name, p[1]})
		} else if p[0] == "native.encoding" {
			all = append(all, [2]string{"file.encoding", p[1]})
		} else if !strings.HasPrefix(p[0], "format.") {
			all = append(all, p)
		}
	}
	for _, p := range c.host.Properties {
		all = append(all, [2]string{p.Key, p.Value})
	}
	for _, p := range all {
		if _, err := c.CallVirtual(c.ref(0), "put", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;", p[0], p[1]); err != nil {
			return 0, err
		}
	}
	return c.args[0], nil
}

func runtime8() methods {
	return merged(javaRuntime(), methods{
		"traceInstructions": nothing,
		"traceMethodCalls":  nothing,
		"runFinalization0": func(c call) (heap.Value, error) {
			return c.CallStatic("java/lang/ref/Finalizer", "runFinalization", "()V")
		},
	})
}

// The library reads its own version from a property if the VM has none to give.
func version8() methods {
	return methods{
		"getJvmVersionInfo":    constant(heap.Bool(false)),
		"getJvmSpecialVersion": constantText(""),
		"getJdkSpecialVersion": constantText(""),
		"getJdkVersionInfo": action(func(c call) {
			class := c.ownClass()
			version := strings.FieldsFunc(c.Text(c.GetStatic(class, "java_version").Ref()), func(r rune) bool { return r < '0' || r > '9' })
			for i, part := range []string{"major", "minor", "micro", "update"}[:min(len(version), 4)] {
				number, _ := strconv.Atoi(version[i]) // it is all digits
				c.SetStatic(class, "jdk_"+part+"_version", heap.Int(number))
			}
		}),
	}
}

func throwable8() methods {
	return merged(throwable(), methods{
		"getStackTraceDepth": func(c call) (heap.Value, error) {
			if c.GetRef(c.ref(0), "backtrace") == heap.Null {
				return 0, nil
			}
			return c.Get(c.ref(0), "depth"), nil
		},
		"getStackTraceElement": func(c call) (heap.Value, error) {
			class, err := c.InitializedClass(stackTraceElementClass)
			if err != nil {
				return 0, err
			}
			element := c.Heap.New(class.Type)
			c.describePlace(element, c.PlaceAt(c.GetRef(c.ref(0), "backtrace"), int(c.int(1))))
			return element.Value(), nil
		},
	})
}

// objectStreams8 move floating-point numbers between arrays and their big-endian bytes.
func objectStreams8() methods {
	swap := func(fromSize, toSize int64) native {
		return requiring(func(c call) (heap.Value, error) {
			size := max(fromSize, toSize)
			from, to := heap.DataOffset+int64(c.int(1))*fromSize, heap.DataOffset+int64(c.int(3))*toSize
			c.args = []heap.Value{0, c.args[0], heap.Long(from), c.args[2], heap.Long(to), heap.Long(int64(c.int(4)) * size)}
			return 0, c.copyMemory(int(size))
		}, 0, 2)
	}
	return methods{"floatsToBytes": swap(4, 1), "doublesToBytes": swap(8, 1), "bytesToFloats": swap(1, 4), "bytesToDoubles": swap(1, 8)}
}
