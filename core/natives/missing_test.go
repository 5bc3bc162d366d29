//go:build !js

package natives

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/classfile"
	"loaderlab/core/library/jimage"
	"loaderlab/core/loading"
	"loaderlab/internal/jdk"
)

// inInterpreter lists the natives that package interp performs as instructions.
var inInterpreter = []string{
	"java/lang/Class.isInstance", "java/lang/Object.getClass", "java/lang/StrictMath.sqrt",
	"java/lang/Double.doubleToRawLongBits", "java/lang/Double.longBitsToDouble",
	"java/lang/Float.floatToRawIntBits", "java/lang/Float.intBitsToFloat",
	"java/lang/Thread.currentCarrierThread", "java/lang/Thread.currentThread",
	"java/lang/ref/PhantomReference.refersTo0", "java/lang/ref/Reference.refersTo0", "jdk/internal/misc/Unsafe.fullFence",
	"java/lang/invoke/MethodHandle.invokeBasic", "java/lang/invoke/MethodHandle.linkToInterface", "java/lang/invoke/MethodHandle.linkToSpecial",
	"java/lang/invoke/MethodHandle.linkToStatic", "java/lang/invoke/MethodHandle.linkToVirtual",
}

// declaredNatives returns every native method of every module that the library pack ships.
func declaredNatives(t *testing.T) []*loading.Method {
	found, err := jdk.Find()
	if err == nil {
		found, err = found.Library()
	}
	if err != nil {
		t.Fatal(err)
	}
	image, err := os.ReadFile(filepath.Join(found.Home, "lib", "modules"))
	if err != nil {
		t.Fatal(err)
	}
	index, err := jimage.NewIndex(image)
	if err != nil {
		t.Fatal(err)
	}
	var natives []*loading.Method
	for name, resource := range index.All() {
		if !strings.HasSuffix(name, ".class") || strings.HasSuffix(name, "/module-info.class") {
			continue
		}
		file, err := classfile.Parse(image[resource.Offset:][:resource.Size])
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for i := range file.Methods {
			if m := &file.Methods[i]; m.Flags.Has(classfile.Native) {
				natives = append(natives, &loading.Method{Member: m, Class: &loading.Class{Name: file.Name}})
			}
		}
	}
	return natives
}

func TestEveryNativeIsImplementedOrAccountedFor(t *testing.T) {
	host, declared := NewHost(Release25(), nil, nil), declaredNatives(t)
	var unaccounted []string
	implemented, omitted := 0, map[string]int{}
	for _, m := range declared {
		name := m.Class.Name + "." + m.Name
		if host.Find(m) != nil || slices.Contains(inInterpreter, name) {
			implemented++
		} else if reason := host.WhyMissing(m); reason != "" {
			omitted[reason]++
		} else {
			unaccounted = append(unaccounted, name+m.Descriptor)
		}
	}
	t.Logf("%d natives are declared, and %d implemented", len(declared), implemented)
	for reason, count := range omitted {
		t.Logf("%4d are not: %s", count, reason)
	}
	if implemented == 0 {
		t.Error("the JDK's image has no natives")
	}
	if slices.Sort(unaccounted); len(unaccounted) > 0 {
		t.Errorf("these have neither an implementation nor a reason in missing.go:\n%s", strings.Join(unaccounted, "\n"))
	}
}
