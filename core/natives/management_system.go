package natives

import (
	"slices"
	"strings"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// The guest's machine has the arena for its memory, no swap, and no other process.
func operatingSystemBean() methods {
	committed := func(c call) int64 {
		_, raw := c.Heap.RawUsage()
		return int64(raw) + int64(c.Heap.Committed())
	}
	return methods{
		"initialize0":                    nothing,
		"getTotalMemorySize0":            constant(heap.Size),
		"getCommittedVirtualMemorySize0": number(committed),
		"getFreeMemorySize0":             number(func(c call) int64 { return max(heap.Size-committed(c), 0) }),
		"getTotalSwapSpaceSize0":         constant(0),
		"getFreeSwapSpaceSize0":          constant(0),
		"getMaxFileDescriptorCount0":     constant(guestos.MaxOpen),
		"getProcessCpuTime0":             number(func(c call) int64 { return c.TotalWork() }),
		"getProcessCpuLoad0":             cpuLoad,
		"getCpuLoad0":                    cpuLoad,
		"getHostConfiguredCpuCount0":     constant(processors),
		"getHostOnlineCpuCount0":         constant(processors),
		"getOpenFileDescriptorCount0": number(func(c call) (count int64) {
			for fd := range guestos.MaxOpen {
				if _, err := c.host.Process.File(fd); err == nil {
					count++
				}
			}
			return count
		}),
	}
}

// cpuLoad returns the share of all processors' time that has been used since the last call.
func cpuLoad(c call) (heap.Value, error) {
	last, now, work := &c.host.management.lastLoad, c.Now(), c.TotalWork()
	load := float64(work-last.work) / float64(max(now-last.at, 1)*processors)
	last.at, last.work = now, work
	return heap.Double(load), nil
}

func diagnosticBean() methods {
	return methods{"dumpHeap0": refusing(ioException, "a program in Loaderlab cannot dump its heap")}
}

// vmFlag is one of HotSpot's options that has a meaning here. None can be changed.
type vmFlag struct {
	name   string
	letter byte
	value  heap.Value
	option string // the start of the argument that sets it, if one does
}

func (c call) vmFlags() []vmFlag {
	return []vmFlag{
		{"MaxHeapSize", 'J', heap.Long(c.Heap.Limit), "-Xmx"},
		{"ThreadStackSize", 'J', heap.Long(c.StackSize >> 10), "-Xss"},
		{"ObjectAlignmentInBytes", 'J', 8, ""},
		{"UseCompressedOops", 'Z', heap.Bool(true), ""}, // libraries ask this to learn that a reference has 32 bits
	}
}

func vmFlags() methods {
	return methods{
		"initialize":           nothing,
		"getInternalFlagCount": number(func(c call) int64 { return int64(len(c.vmFlags())) }),
		"getFlags":             describeFlags,
		"getAllFlagNames": func(c call) (heap.Value, error) {
			var names []string
			for _, f := range c.vmFlags() {
				names = append(names, f.name)
			}
			return c.NewStringArray(names).Value(), nil
		},
	}
}

// describeFlags fills an array with the named flags or, without names, with all.
func describeFlags(c call) (heap.Value, error) {
	var flags []heap.Ref
	for _, f := range c.vmFlags() {
		if c.ref(0) != heap.Null && !slices.ContainsFunc(c.Heap.Refs(c.ref(0)), func(name heap.Ref) bool { return c.Text(name) == f.name }) {
			continue
		}
		flag, err := c.newFlag(f)
		if err != nil {
			return 0, err
		}
		flags = append(flags, flag)
	}
	return heap.Int(copy(c.Heap.Refs(c.ref(1)), flags)), nil
}

func (c call) newFlag(f vmFlag) (heap.Ref, error) {
	const originClass = "com/sun/management/VMOption$Origin"
	origins, err := c.InitializedClass(originClass)
	if err != nil {
		return heap.Null, err
	}
	origin := "DEFAULT"
	if f.option != "" && slices.ContainsFunc(c.host.Options.VMArgs, func(arg string) bool { return strings.HasPrefix(arg, f.option) }) {
		origin = "VM_CREATION"
	}
	value, err := c.Box(f.value, f.letter)
	if err != nil {
		return heap.Null, err
	}
	return c.Construct(c.ownClass().Name, "(Ljava/lang/String;Ljava/lang/Object;ZZL"+originClass+";)V",
		f.name, value, false, true, c.GetStatic(origins, origin))
}
