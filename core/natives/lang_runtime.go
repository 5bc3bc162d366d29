package natives

import (
	"fmt"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
)

// runtimeState is what the natives of java.lang keep for one VM.
type runtimeState struct {
	threadIDs      int64                     // the address of the counter
	walks          map[int64]*[]interp.Frame // the frames that each StackWalker has yet to see
	lastWalk       int64
	signalHandlers [32]int64
	image          int64 // the address of the view of lib/modules
}

// Exit is the error with which the program ends the run.
type Exit struct{ Status int }

func (e *Exit) Error() string { return fmt.Sprintf("exit status %d", e.Status) }

const processors = 2

func javaRuntime() methods {
	return methods{
		"availableProcessors": constant(processors),
		"maxMemory":           func(c call) (heap.Value, error) { return heap.Long(c.Heap.Limit), nil },
		"totalMemory":         func(c call) (heap.Value, error) { return heap.Long(c.Heap.Committed()), nil },
		"freeMemory":          func(c call) (heap.Value, error) { return heap.Long(c.Heap.Committed() - c.Heap.Used()), nil },
		"gc": func(c call) (heap.Value, error) {
			c.Collect(false)
			c.host.management.requested = c.Statistics.LastCollection.Number
			c.Yield() // as HotSpot's pause does, this gives the Reference Handler its chance
			return 0, nil
		},
	}
}

func shutdown() methods {
	return methods{
		"beforeHalt": nothing,
		"halt0":      func(c call) (heap.Value, error) { return 0, &Exit{int(uint8(c.int(0)))} },
	}
}

func miscVM() methods {
	const user = guestos.UserID
	return methods{
		"initialize":          nothing,
		"getuid":              constant(user),
		"geteuid":             constant(user),
		"getgid":              constant(user),
		"getegid":             constant(user),
		"getRuntimeArguments": runtimeArguments,
		"getNanoTimeAdjustment": func(c call) (heap.Value, error) {
			now := WallTime(c.Now())
			if distance := now/nanosPerSecond - c.long(0); distance >= 1<<32 || distance <= -1<<32 {
				return heap.Long(-1), nil
			}
			return heap.Long(now - c.long(0)*nanosPerSecond), nil
		},
		"latestUserDefinedLoader0": func(c call) (heap.Value, error) {
			for f := range c.Frames() {
				if l := f.Method().Class.Loader; !l.IsPrivileged() && !f.IsReflective() && !l.IsForAccessor() {
					return l.Object.Value(), nil
				}
			}
			return 0, nil
		},
	}
}

func runtimeArguments(c call) (heap.Value, error) {
	return c.NewStringArray(c.host.Options.VMArgs).Value(), nil
}

// No class-data archive is ever in use.
func classDataSharing() methods {
	return methods{"getCDSConfigStatus": constant(0), "getRandomSeedForDumping": constant(0), "initializeFromArchive": nothing}
}

func previewFeatures() methods {
	return methods{"isPreviewEnabled": func(c call) (heap.Value, error) { return heap.Bool(c.EnablePreview), nil }}
}

func (c call) directBuffer(address, size int64) (heap.Value, error) {
	const class = "java/nio/DirectByteBuffer"
	buffer, err := c.BootClass(class)
	if err == nil && buffer.DeclaredMethod("<init>", "(JJ)V") == nil {
		return object(c.Construct(class, "(JI)V", address, size))
	}
	return object(c.Construct(class, "(JJ)V", address, size))
}

// unsupported answers the library's question whether the VM has continuations, or a foreign linker.
// Without continuations it gives each virtual thread a thread of its own.
func unsupported() methods { return methods{"isSupported0": constant(0)} }

// With no continuations, there is nothing to pin.
func continuation() methods {
	return methods{"registerNatives": nothing, "pin": nothing, "unpin": nothing}
}

// Closing a shared scope has nothing to wait for: natives use its memory only within one call.
func scopedMemoryAccess() methods { return methods{"registerNatives": nothing, "closeScope0": nothing} }

func objectStreamClass() methods {
	return methods{
		"initNative": nothing,
		"hasStaticInitializer": func(c call) (heap.Value, error) {
			class := c.class(0)
			return heap.Bool(class.DeclaredMethod("<clinit>", "()V") != nil), c.Initialize(class)
		},
	}
}

func finalizer() methods {
	return methods{"isFinalizationEnabled": constant(1), "reportComplete": nothing}
}

func reference() methods {
	return methods{
		"clear0": func(c call) (heap.Value, error) {
			*c.Heap.RefAt(c.ref(0).Field(c.Heap.ReferentField)) = heap.Null
			return 0, nil
		},
		"hasReferencePendingList": func(c call) (heap.Value, error) { return heap.Bool(*c.PendingReferences() != heap.Null), nil },
		"waitForReferencePendingList": func(c call) (heap.Value, error) {
			c.Await(func() bool { return *c.PendingReferences() != heap.Null || c.hasCollectionToAnnounce() })
			if c.hasCollectionToAnnounce() {
				return 0, c.announceCollection()
			}
			return 0, nil
		},
		"getAndClearReferencePendingList": func(c call) (heap.Value, error) {
			first := *c.PendingReferences()
			*c.PendingReferences() = heap.Null
			return first.Value(), nil
		},
	}
}

func illegalArgument(message string) error {
	return &loading.Throw{Class: loading.IllegalArgumentException, Message: message}
}
