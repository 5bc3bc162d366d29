package natives

import (
	"cmp"
	"maps"
	"slices"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// The guest is the only process that it can see.
const guestPID = 1

// startTime returns when the guest started, in milliseconds since 1970.
func startTime() int64 { return toMilliseconds(WallTime(0)) }

func processEnvironment() methods {
	return methods{"environ": func(c call) (heap.Value, error) {
		env := c.host.Process.Env()
		var entries []heap.Ref
		for _, name := range slices.Sorted(maps.Keys(env)) {
			entries = append(entries, c.NewBytes([]byte(name)), c.NewBytes([]byte(env[name])))
		}
		return c.NewArray(c.ArrayOf(c.Primitive('B')), entries...).Value(), nil
	}}
}

func processImpl() methods {
	return methods{"init": nothing, "forkAndExec": refusing(ioException, noProcesses)}
}

func processHandle() methods {
	const notAChild = -2
	return methods{
		"initNative":          nothing,
		"getCurrentPid0":      constant(guestPID),
		"parent0":             constant(heap.Long(-1)),
		"destroy0":            constant(heap.Bool(false)),
		"waitForProcessExit0": constant(heap.Int(notAChild)),
		"getProcessPids0":     listProcesses,
		"isAlive0": number(func(c call) int64 {
			if c.long(0) != guestPID {
				return -1
			}
			return startTime()
		}),
	}
}

// listProcesses fills arrays with the IDs, parents and start times of a process's children or, for 0, of all processes.
func listProcesses(c call) (heap.Value, error) {
	if c.long(0) != 0 {
		return 0, nil
	}
	for i, value := range []int64{guestPID, 0, startTime()} {
		copy(heap.Elements[int64](c.Heap, c.ref(1+i)), []int64{value})
	}
	return 1, nil
}

// The guest has no executable file, so its command stays unknown.
func processInfo() methods {
	return methods{
		"initIDs": nothing,
		"info0": action(func(c call) {
			if info := c.ref(0); c.long(1) == guestPID {
				c.Set(info, "startTime", heap.Long(startTime()))
				c.Set(info, "totalTime", heap.Long(c.TotalWork()))
				c.SetRef(info, "user", c.NewString(guestos.UserName))
			}
		}),
	}
}

// No signal comes from outside, but the guest can raise one that it handles.
func signal() methods {
	names := []string{"HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1", "SEGV", "USR2", "PIPE", "ALRM", "TERM",
		"STKFLT", "CHLD", "CONT", "STOP", "TSTP", "TTIN", "TTOU", "URG", "XCPU", "XFSZ", "VTALRM", "PROF", "WINCH", "IO", "PWR", "SYS"}
	aliases := map[string]string{"CLD": "CHLD", "POLL": "IO"}
	reserved := []string{"QUIT", "ILL", "FPE", "KILL", "SEGV", "STOP"}
	return methods{
		"findSignal0": func(c call) (heap.Value, error) {
			if at := slices.Index(names, cmp.Or(aliases[c.text(0)], c.text(0))); at >= 0 {
				return heap.Int(at + 1), nil
			}
			return heap.Int(-1), nil
		},
		"handle0": number(func(c call) (previous int64) {
			at, handlers := c.int(0)-1, &c.host.runtime.signalHandlers
			if slices.Contains(reserved, names[at]) {
				return -1
			}
			previous, handlers[at] = handlers[at], c.long(1)
			return previous
		}),
		"raise0": func(c call) (heap.Value, error) {
			return c.CallStatic(c.ownClass().Name, "dispatch", "(I)V", c.int(0))
		},
	}
}

// The guest is in no container.
func cgroupMetrics() methods {
	return methods{
		"isUseContainerSupport": constant(heap.Bool(false)),
		"isContainerized0":      constant(heap.Bool(false)),
		"getTotalMemorySize0":   constant(heap.Size),
		"getTotalSwapSize0":     constant(0),
	}
}

func unixSystem() methods {
	return methods{"getUnixInfo": action(func(c call) {
		groups := c.Heap.NewArray(c.ArrayOf(c.Primitive('J')).Type, 1)
		heap.Elements[int64](c.Heap, groups)[0] = guestos.UserID
		c.SetRef(c.ref(0), "groups", groups)
		c.SetRef(c.ref(0), "username", c.NewString(guestos.UserName))
		c.Set(c.ref(0), "uid", guestos.UserID)
		c.Set(c.ref(0), "gid", guestos.UserID)
	})}
}
