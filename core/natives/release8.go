package natives

import (
	"maps"
	"path"
	"strings"

	"loaderlab/core/heap"
)

// Release8 lists the classes of Java 8 that have natives here.
func Release8() Release {
	classes := map[string]func() methods{
		"java/io/ObjectInputStream":                 objectStreams8,
		"java/io/ObjectOutputStream":                objectStreams8,
		"java/io/ObjectStreamClass":                 objectStreamClass,
		"java/lang/Class":                           class8,
		"java/lang/ClassLoader":                     classLoader8,
		"java/lang/ClassLoader$NativeLibrary":       nativeLibrary8,
		"java/lang/Compiler":                        fixed(methods{anyNative: nothing}),
		"java/lang/Object":                          object8,
		"java/lang/Package":                         package8,
		"java/lang/ProcessEnvironment":              processEnvironment,
		"java/lang/Runtime":                         runtime8,
		"java/lang/SecurityManager":                 securityManager8,
		"java/lang/Shutdown":                        shutdown,
		"java/lang/StrictMath":                      strictMath8,
		"java/lang/String":                          javaString,
		"java/lang/System":                          system8,
		"java/lang/Thread":                          thread8,
		"java/lang/Throwable":                       throwable8,
		"java/lang/UNIXProcess":                     processImpl,
		"java/lang/invoke/MethodHandle":             methodHandle,
		"java/lang/invoke/MethodHandleNatives":      methodHandleNatives8,
		"java/lang/reflect/Array":                   reflectArray,
		"java/lang/reflect/Executable":              executable,
		"java/lang/reflect/Field":                   reflectField,
		"java/lang/reflect/Proxy":                   proxy8,
		"java/nio/Bits":                             bits8,
		"java/security/AccessController":            accessController8,
		"java/util/TimeZone":                        timeZone,
		"java/util/concurrent/atomic/AtomicLong":    fixed(methods{"VMSupportsCS8": constant(1)}),
		"java/util/logging/FileHandler":             fixed(methods{"isSetUID": constant(0)}),
		"java/util/prefs/FileSystemPreferences":     filePreferences,
		"com/sun/security/auth/module/UnixSystem":   unixSystem,
		"jdk/internal/platform/CgroupMetrics":       cgroupMetrics,
		"sun/misc/GC":                               rmiCollector,
		"sun/misc/Perf":                             func() methods { return renamed(perf(), "attach") },
		"sun/misc/Signal":                           func() methods { return renamed(signal(), "findSignal") },
		"sun/misc/URLClassPath":                     fixed(methods{"getLookupCacheURLs": nothing}),
		"sun/misc/Unsafe":                           unsafe8,
		"sun/misc/VM":                               miscVM,
		"sun/misc/VMSupport":                        vmSupport,
		"sun/misc/Version":                          version8,
		"sun/print/CUPSPrinter":                     cupsPrinter,
		"sun/reflect/ConstantPool":                  constantPool,
		"sun/reflect/NativeConstructorAccessorImpl": nativeAccessor,
		"sun/reflect/NativeMethodAccessorImpl":      nativeAccessor,
		"sun/reflect/Reflection":                    reflection8,
	}
	maps.Copy(classes, fileClasses8())
	maps.Copy(classes, networkClasses8())
	maps.Copy(classes, managementClasses8())
	return Release{classes, omissions8}
}

func managementClasses8() map[string]func() methods {
	classes := map[string]func() methods{}
	for name, build := range managementClasses25() {
		classes["sun/management/"+path.Base(name)] = build
	}
	classes["sun/management/VMManagementImpl"] = vmManagement8
	classes["sun/management/FileSystemImpl"] = agentFileSystem
	classes["sun/management/GarbageCollectorImpl"] = func() methods { return merged(collectorBean(), collectorNotifications()) }
	classes["sun/management/OperatingSystemImpl"] = func() methods {
		return renamed(operatingSystemBean(),
			"getFreePhysicalMemorySize0=getFreeMemorySize0", "getTotalPhysicalMemorySize0=getTotalMemorySize0", "getSystemCpuLoad0=getCpuLoad0")
	}
	return classes
}

func vmManagement8() methods {
	all := vmManagement()
	initSupport := all["initOptionalSupportFields"]
	return merged(all, methods{"getVersion0": constantText("1.2"), "initOptionalSupportFields": func(c call) (heap.Value, error) {
		c.SetStatic(c.ownClass(), "bootClassPathSupport", heap.Bool(true))
		return initSupport(c)
	}})
}

// omissions8 lists what Java 8 declares and this VM leaves out. The first match counts.
func omissions8() []omission {
	all := []omission{
		{"java/lang/Thread.", "Loaderlab cannot suspend a thread"},
		{"java/lang/UNIXProcess.", noProcesses},
		{"sun/misc/NativeSignalHandler.", noLibraries},
		{"sun/misc/URLClassPath.", "Loaderlab has no class-data archives"},
		{"sun/misc/Perf.detach", noAgents},
		{"sun/misc/MessageUtils.", "only Java's C code uses it"},
		{"sun/misc/Unsafe.", "Loaderlab locks objects only in synchronized code"},
		{"sun/net/ExtendedOptionsImpl.", "it is for Solaris, and a program in Loaderlab runs on Linux"},
		{"sun/nio/fs/GnomeFileTypeDetector.", noLibraries},
		{"sun/nio/fs/MagicFileTypeDetector.", noLibraries},
		{"java/net/PlainDatagramSocketImpl.peek", "the library calls peekData in its place"},
		{"sun/tracing/", noDebugging},
		{"com/sun/demo/jvmti/", noAgents},
		{"com/sun/java/util/jar/pack/", noLibraries},
		{"sun/security/ec/", noLibraries},
	}
	for _, o := range omissions25() {
		all = append(all, omission{strings.Replace(o.prefix, "com/sun/management/internal/", "sun/management/", 1), o.reason})
	}
	return all
}
