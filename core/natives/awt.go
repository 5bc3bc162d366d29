package natives

import (
	"strings"

	"loaderlab/core/heap"
)

// The guest is a headless machine without fonts, printers or sound. What the library does in Java alone works.

// desktopClass returns the natives that a class of AWT or Java 2D has without a table of its own, or nil.
// Their initIDs only look up fields for C code, and nearly every class calls one as it is initialised.
func desktopClass(name string) methods {
	for _, prefix := range []string{"java/awt/", "sun/awt/", "sun/java2d/"} {
		if strings.HasPrefix(name, prefix) {
			return methods{"initIDs": nothing}
		}
	}
	return nil
}

func platformGraphicsInfo() methods {
	return methods{
		"getDefaultHeadlessProperty()Z":                 constant(heap.Bool(true)),
		"getDefaultHeadlessMessage()Ljava/lang/String;": constantText(noWindows),
	}
}

// The answer of initIDs is whether the machine has CUPS.
func cupsPrinter() methods { return methods{"initIDs": constant(heap.Bool(false))} }
