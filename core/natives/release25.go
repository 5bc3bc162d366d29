package natives

import "maps"

// Release25 lists the classes of Java 25 that have natives here. A table is built when its class first needs it.
func Release25() Release {
	classes := map[string]func() methods{
		"java/io/ObjectStreamClass":                        objectStreamClass,
		"java/lang/Class":                                  class,
		"java/lang/ClassLoader":                            classLoader,
		"java/lang/Math":                                   roundedFunctions,
		"java/lang/Module":                                 module,
		"java/lang/NullPointerException":                   nullPointerException,
		"java/lang/Object":                                 javaObject,
		"java/lang/ProcessEnvironment":                     processEnvironment,
		"java/lang/ProcessHandleImpl":                      processHandle,
		"java/lang/ProcessHandleImpl$Info":                 processInfo,
		"java/lang/ProcessImpl":                            processImpl,
		"java/lang/Runtime":                                javaRuntime,
		"java/lang/Shutdown":                               shutdown,
		"java/lang/StackFrameInfo":                         stackFrameInfo,
		"java/lang/StackStreamFactory":                     stackStreamFactory,
		"java/lang/StackStreamFactory$AbstractStackWalker": stackWalker,
		"java/lang/StackTraceElement":                      stackTraceElement,
		"java/lang/String":                                 javaString,
		"java/lang/StringCoding":                           stringCoding,
		"java/lang/StringLatin1":                           stringLatin1,
		"jdk/internal/util/ArraysSupport":                  arraysSupport,
		"java/lang/System":                                 system,
		"java/lang/Thread":                                 thread,
		"java/lang/Throwable":                              throwable,
		"java/lang/invoke/MethodHandle":                    methodHandle,
		"java/lang/invoke/MethodHandleNatives":             methodHandleNatives,
		"java/lang/invoke/VarHandle":                       varHandle,
		"java/lang/ref/Finalizer":                          finalizer,
		"java/lang/ref/PhantomReference":                   reference,
		"java/lang/ref/Reference":                          reference,
		"java/lang/reflect/Array":                          reflectArray,
		"java/lang/reflect/Executable":                     executable,
		"java/lang/reflect/Field":                          reflectField,
		"java/util/TimeZone":                               timeZone,
		"jdk/internal/jimage/NativeImageBuffer":            nativeImageBuffer,
		"jdk/internal/loader/BootLoader":                   bootLoader,
		"jdk/internal/loader/NativeLibraries":              nativeLibraries,
		"jdk/internal/loader/NativeLibrary":                nativeLibrary,
		"jdk/internal/loader/RawNativeLibraries":           rawNativeLibraries,
		"jdk/internal/misc/CDS":                            classDataSharing,
		"jdk/internal/misc/PreviewFeatures":                previewFeatures,
		"jdk/internal/misc/ScopedMemoryAccess":             scopedMemoryAccess,
		"jdk/internal/misc/Signal":                         signal,
		"jdk/internal/misc/Unsafe":                         unsafeMethods,
		"jdk/internal/misc/VM":                             miscVM,
		"jdk/internal/perf/Perf":                           perf,
		"jdk/internal/platform/CgroupMetrics":              cgroupMetrics,
		"jdk/internal/reflect/ConstantPool":                constantPool,
		"jdk/internal/reflect/Reflection":                  reflection,
		"jdk/internal/util/SystemProps$Raw":                systemProps,
		"jdk/internal/vm/Continuation":                     continuation,
		"jdk/internal/vm/ContinuationSupport":              unsupported,
		"jdk/internal/vm/ForeignLinkerSupport":             unsupported,
		"jdk/internal/vm/ThreadSnapshot":                   threadSnapshot,
		"jdk/internal/vm/VMSupport":                        vmSupport,
		"jdk/internal/vm/vector/VectorSupport":             vectorSupport,

		// Outside java.base.
		"com/sun/security/auth/module/UnixSystem": unixSystem,
		"java/util/prefs/FileSystemPreferences":   filePreferences,
		"jdk/internal/agent/FileSystemImpl":       agentFileSystem,
		"sun/awt/PlatformGraphicsInfo":            platformGraphicsInfo,
		"sun/print/CUPSPrinter":                   cupsPrinter,
		"sun/rmi/transport/GC":                    rmiCollector,

		"jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor": nativeAccessor,
		"jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor":      nativeAccessor,
	}
	maps.Copy(classes, fileClasses25())
	maps.Copy(classes, networkClasses25())
	maps.Copy(classes, managementClasses25())
	return Release{classes, omissions25}
}
