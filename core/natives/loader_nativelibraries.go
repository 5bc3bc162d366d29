package natives

import (
	"slices"
	"strings"

	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// The JDK's libraries whose natives are here count as linked into the VM. No other can be loaded.
func nativeLibraries() methods {
	builtIn := []string{"java", "jimage", "net", "extnet", "nio", "zip", "management", "management_ext", "management_agent", "rmi", "prefs", "jaas", "awt"}
	absent := map[string]string{
		"attach": noAgents, "instrument": noAgents, "saproc": noDebugging, "dt_socket": noDebugging, "jdwp": noDebugging,
		"splashscreen": noWindows, "jawt": noWindows, "fontmanager": noFonts, "freetype": noFonts, "jsound": noSound,
		"lcms": noImaging, "javajpeg": noImaging, "mlib_image": noImaging,
		"j2gss": noLibraries, "j2pcsc": noLibraries, "j2pkcs11": noLibraries, "sctp": noSCTP,
	}
	return methods{
		"unload": nothing,
		"findBuiltinLib": func(c call) (heap.Value, error) {
			name := strings.TrimSuffix(strings.TrimPrefix(c.text(0), "lib"), ".so")
			if reason := absent[name]; reason != "" {
				return throw(loading.UnsatisfiedLinkError, "%s: %s", c.text(0), reason)
			}
			if slices.Contains(builtIn, name) {
				return c.NewString(name).Value(), nil
			}
			return 0, nil
		},
		"load": func(c call) (heap.Value, error) {
			if isBuiltIn := c.bool(2); !isBuiltIn {
				return throw(loading.UnsatisfiedLinkError, "%s: %s", c.text(1), noLibraries)
			}
			c.Set(c.ref(0), "handle", 1)
			return heap.Bool(true), nil
		},
	}
}

// A built-in library has no symbols to look up.
func nativeLibrary() methods { return methods{"findEntry0": constant(0)} }

// rawNativeLibraries serves SymbolLookup.libraryLookup, which reports a failure as an IllegalArgumentException.
func rawNativeLibraries() methods {
	return methods{"load0": func(c call) (heap.Value, error) {
		return throw(loading.IllegalArgumentException, "Cannot open library: %s: %s", c.text(1), noLibraries)
	}}
}
