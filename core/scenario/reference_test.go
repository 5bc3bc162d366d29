package scenario_test

import (
	"testing"

	"loaderlab/core/scenario"
)

func TestReferencesAreReadBack(t *testing.T) {
	for _, text := range []string{
		"class [[La.B;", "class [I", "new B", "invokespecial a.B.<init>()V", "invokestatic interface a.B.m([JLa/B;)[La/B;",
		"invokevirtual [La.B;.clone()Ljava/lang/Object;", "putfield a.B$C.f:[D", "class class",
	} {
		if r, err := scenario.ParseReference(text); err != nil || r.String() != text {
			t.Errorf("%s: got %q and %v", text, r, err)
		}
	}
}

func TestMalformedReferencesAreRefused(t *testing.T) {
	for _, text := range []string{
		"", "a.B", "call a.B.m()V", "class", "class a/B", "class a..B", "class [V", "new [I", "invokestatic a.B.m", "invokestatic m()V",
		"invokestatic a.B.m(", "invokestatic a.B.m()", "invokestatic a.B.m(V)V", "invokestatic a.B.m(La.B;)V", "invokestatic a.B.m(La/B)V",
		"invokestatic a.B.<init>()V", "invokespecial a.B.<clinit>()V", "getfield a.B.f", "getfield a.B.f:V", "getfield a.B.:I", "getfield a.B.f:II",
	} {
		if r, err := scenario.ParseReference(text); err == nil {
			t.Errorf("%q: got %+v", text, r)
		}
	}
}
