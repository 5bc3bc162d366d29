package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// managementState is what the natives of the management beans keep for one VM.
type managementState struct {
	ignoreCPUTime, timeContention bool

	beans               *memoryBeans
	peakRaw             uint32
	verboseGC, notifyGC bool
	announced           int64 // the number of the last collection that has been announced
	requested           int64 // the number of the last collection that System.gc has asked for

	lastLoad struct{ at, work int64 }
}

// managementClasses25 lists the classes of java.management and jdk.management that have natives.
func managementClasses25() map[string]func() methods {
	return map[string]func() methods{
		"sun/management/ClassLoadingImpl":     classLoadingBean,
		"sun/management/GarbageCollectorImpl": collectorBean,
		"sun/management/HotspotThread":        internalThreadsBean,
		"sun/management/MemoryImpl":           memoryBean,
		"sun/management/MemoryManagerImpl":    memoryManagerBean,
		"sun/management/MemoryPoolImpl":       memoryPoolBean,
		"sun/management/ThreadImpl":           threadBean,
		"sun/management/VMManagementImpl":     vmManagement,

		"com/sun/management/internal/Flag":                    vmFlags,
		"com/sun/management/internal/GarbageCollectorExtImpl": collectorNotifications,
		"com/sun/management/internal/GcInfoBuilder":           gcInfoBuilder,
		"com/sun/management/internal/HotSpotDiagnostic":       diagnosticBean,
		"com/sun/management/internal/OperatingSystemImpl":     operatingSystemBean,
	}
}

func toMilliseconds(nanoseconds int64) int64 { return nanoseconds / milliseconds(1) }

func vmManagement() methods {
	return methods{
		"getVersion0": constantText("4.0"),
		"initOptionalSupportFields": action(func(c call) {
			class := c.Boot.Loaded("sun/management/VMManagementImpl")
			for _, feature := range []string{"threadContentionMonitoring", "currentThreadCpuTime", "otherThreadCpuTime", "objectMonitorUsage", "synchronizerUsage"} {
				c.SetStatic(class, feature+"Support", heap.Bool(true))
			}
		}),
		"isThreadContentionMonitoringEnabled": truth(func(c call) bool { return c.host.management.timeContention }),
		"isThreadCpuTimeEnabled":              truth(func(c call) bool { return !c.host.management.ignoreCPUTime }),
		"isThreadAllocatedMemoryEnabled":      constant(heap.Bool(false)),
		"getVerboseClass":                     truth(func(c call) bool { return c.host.Options.VerboseClass }),
		"getVerboseGC":                        truth(func(c call) bool { return c.host.management.verboseGC }),

		"getProcessId":           constant(guestPID),
		"getVmArguments0":        runtimeArguments,
		"getStartupTime":         constant(heap.Long(startTime())),
		"getUptime0":             number(func(c call) int64 { return toMilliseconds(c.Now()) }),
		"getAvailableProcessors": constant(processors),

		"getUnloadedClassCount": number(func(c call) int64 { return c.Statistics.UnloadedClasses }),
		"getTotalClassCount": number(func(c call) int64 {
			return c.countClasses(loading.Loaded) + c.Statistics.UnloadedClasses
		}),
		"getInitializedClassCount": number(func(c call) int64 { return c.countClasses(loading.Initialized) }),

		"getTotalThreadCount": number(func(c call) int64 { return c.Statistics.StartedThreads }),
		"getLiveThreadCount":  number(func(c call) int64 { return int64(len(c.platformThreads())) }),
		"getPeakThreadCount":  number(func(c call) int64 { return int64(c.Statistics.PeakThreads) }),
		"getDaemonThreadCount": number(func(c call) (count int64) {
			for _, t := range c.platformThreads() {
				if c.Get(c.ThreadFields(t.Java), "daemon").Bool() {
					count++
				}
			}
			return count
		}),
	}
}

// countClasses counts the classes and interfaces that have come at least as far as a state.
func (c call) countClasses(state loading.State) (count int64) {
	for _, class := range c.Classes() {
		if class != nil && class.File != nil && class.State >= state {
			count++
		}
	}
	return count
}

func classLoadingBean() methods {
	return methods{"setVerboseClass": action(func(c call) {
		if c.bool(0) {
			c.host.StartRecording()
		}
		c.host.Options.VerboseClass = c.bool(0)
	})}
}

// The VM has no threads but those that Java can see.
func internalThreadsBean() methods {
	return methods{"getInternalThreadCount": constant(0), "getInternalThreadTimes0": constant(0)}
}
