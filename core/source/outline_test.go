package source

import (
	"strings"
	"testing"
)

func TestAFileIsNamedAfterWhatItDeclares(t *testing.T) {
	for _, c := range []struct{ given, text, path, main string }{
		{"x (1).java", "package a.b; class H {} public final class C { public static void main(String[] a) {} }", "a/b/C.java", "C"},
		{"H.java", "class H {} public class C {}", "H.java", ""},
		{"x.java", "// class No {}\n/* class No {} */ @A(B.class) @p.Q(\"class No {\") record R(int x) { void main() {} }", "R.java", "R"},
		{"x.java", "class T { String s = \"\"\"\n } class No { \" \n\"\"\"; char c = '}'; class In { void main() {} } } enum E {}", "T.java", ""},
		{"x.java", "package пакет; public @interface 注解 {}", "пакет/注解.java", ""},
		{"Hello.java", "class Helper {} void main() { IO.println(1); }", "Hello.java", "Hello"},
		{"my notes.java", "void main() {}", "Main.java", "Main"},
		{"x.java", "import module java.base; open module a.b { requires c; }", "module-info.java", ""},
		{"x.JAVA", "public class", "x.java", ""},
		{"x.java", "\"\\", "x.java", ""},
	} {
		if o := Scan(c.given, c.text); o.Path(c.given) != c.path || o.Main != c.main {
			t.Errorf("%s: %s with main %q, want %s with %q", c.text, o.Path(c.given), o.Main, c.path, c.main)
		}
	}
}

func TestOnlyUTF8IsRead(t *testing.T) {
	if text, err := Text([]byte("\uFEFFa\r\nб\r")); text != "a\nб\n" || err != nil {
		t.Errorf("%q, %v", text, err)
	}
	for _, data := range []string{"// \xef\xf0\xe8", "\xff\xfea\x00", "a\x00b\x00"} {
		if _, err := Text([]byte(data)); err == nil || !strings.Contains(err.Error(), "UTF-8") {
			t.Errorf("%q: %v", data, err)
		}
	}
}
