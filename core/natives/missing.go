package natives

import (
	"strings"

	"loaderlab/core/loading"
)

// What a program cannot do here, as the errors that it gets say it.
const (
	noAgents    = "a program in Loaderlab cannot attach to a VM or load an agent"
	noDebugging = "a program in Loaderlab cannot debug a VM"
	noFonts     = "a program in Loaderlab has no fonts"
	noImaging   = "a program in Loaderlab cannot draw, filter images, read or write JPEG, or use colour profiles"
	noProcesses = "a program in Loaderlab cannot start a process"
	noLibraries = "a program in Loaderlab cannot load a native library"
	noForeign   = "a program in Loaderlab cannot call foreign functions"
	noPrinting  = "a program in Loaderlab cannot print on paper"
	noSCTP      = "a program in Loaderlab cannot use SCTP"
	noSound     = "a program in Loaderlab has no sound devices"
	noWindows   = "a program in Loaderlab has no display"
)

// omission accounts for natives that have no implementation.
type omission struct {
	prefix string // of "class.method", with slashes in the class's name
	reason string
}

// omissions25 lists what Java 25 declares and this VM leaves out. The first match counts.
func omissions25() []omission {
	const (
		continuations = "Loaderlab gives each virtual thread a thread of its own, and has no continuations"
		archives      = "Loaderlab has no class-data archives"
		counters      = "Loaderlab does not keep HotSpot's internal counters"
		internals     = "Loaderlab does not have HotSpot's internal structures"
		thresholds    = "Loaderlab's memory pools have no thresholds"
		allocation    = "Loaderlab does not count each thread's allocations"
		otherSystem   = "it is for Windows or macOS, and a program in Loaderlab runs on Linux"
		container     = "it is for containers, and a program in Loaderlab is in none"
	)
	return []omission{
		{"java/lang/VirtualThread.", continuations},
		{"java/lang/Thread.setCurrentThread", continuations},
		{"java/lang/StackStreamFactory$AbstractStackWalker.setContinuation", continuations},
		{"jdk/internal/vm/Continuation.", continuations},
		{"java/lang/invoke/LambdaProxyClassArchive.", archives},
		{"jdk/internal/misc/CDS.", archives},
		{"java/lang/invoke/MethodHandleNatives.copyOutBootstrapArguments", "Loaderlab hands a bootstrap method all its arguments at once"},
		{"jdk/internal/misc/Unsafe.getUncompressedObject", internals},
		{"jdk/internal/misc/Unsafe.writeback", "a program in Loaderlab has no persistent memory"},
		{"jdk/internal/io/JdkConsoleImpl.", "a program in Loaderlab has no terminal"},
		{"jdk/internal/org/jline/", "a program in Loaderlab has no terminal"},
		{"jdk/internal/perf/Perf.detach", counters},

		{"java/lang/invoke/MethodHandle.linkToNative", noForeign},
		{"jdk/internal/foreign/", noForeign},
		{"jdk/internal/loader/RawNativeLibraries.unload0", noLibraries},
		{"sun/security/jgss/wrapper/", noLibraries},
		{"sun/security/pkcs11/", noLibraries},
		{"sun/security/smartcardio/", noLibraries},
		{"sun/security/krb5/", otherSystem},
		{"com/sun/security/auth/module/NTSystem.", otherSystem},
		{"sun/nio/ch/sctp/", noSCTP},
		{"sun/nio/ch/InheritedChannel.", "a program in Loaderlab inherits no socket"},
		{"sun/nio/ch/IOUtil.randomBytes", "the JDK does not implement it either"},

		{"sun/instrument/", noAgents},
		{"sun/tools/attach/", noAgents},
		{"sun/jvm/hotspot/", noDebugging},
		{"com/sun/tools/jdi/", noDebugging},
		{"jdk/jfr/", "Loaderlab has no Flight Recorder"},
		{"jdk/vm/ci/", "Loaderlab has no JVM compiler interface"},

		{"sun/management/VMManagementImpl.", counters},
		{"sun/management/MemoryPoolImpl.set", thresholds},
		{"sun/management/ThreadImpl.getThreadAllocatedMemory", allocation},
		{"sun/management/ThreadImpl.getTotalThreadAllocatedMemory", allocation},
		{"sun/management/ThreadImpl.setThreadAllocatedMemory", allocation},
		{"com/sun/management/internal/DiagnosticCommandImpl.", "Loaderlab has no diagnostic commands"},
		{"com/sun/management/internal/Flag.set", "none of Loaderlab's VM options can be changed"},
		{"com/sun/management/internal/OperatingSystemImpl.getSingleCpuLoad0", container},
		{"com/sun/management/internal/OperatingSystemImpl.getHostTotalCpuTicks0", container},

		{"com/sun/media/sound/", noSound},
		{"sun/print/", noPrinting},
		{"sun/font/", noFonts},
		{"sun/awt/FcFontManager.", noFonts},
		{"com/sun/imageio/", noImaging},
		{"sun/awt/image/", noImaging},
		{"sun/java2d/", noImaging},
		{"com/sun/java/swing/plaf/gtk/", noWindows},
		{"java/awt/", noWindows},
		{"sun/awt/", noWindows},
	}
}

// WhyMissing says why a native method of the library has no implementation, or returns "" if it should have one.
func (h *Host) WhyMissing(m *loading.Method) string {
	name := m.Class.Name + "." + m.Name
	for _, o := range h.omissions() {
		if strings.HasPrefix(name, o.prefix) {
			return o.reason
		}
	}
	return ""
}
