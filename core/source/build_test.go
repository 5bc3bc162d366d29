//go:build !js

package source_test

import (
	"context"
	"errors"
	"maps"
	"strings"
	"sync"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
	"loaderlab/internal/checkout"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	lib      = sync.OnceValue(func() *library.Library { return must(library.OpenDir(must(checkout.Path("dist/library")))) })
	compiler = sync.OnceValue(func() *engine.Compiler { return engine.NewCompiler(context.Background(), lib()) })
)

type files = map[string]string

func program(units ...scenario.Unit) *scenario.Scenario {
	s := &scenario.Scenario{Sources: units, Loaders: []scenario.Loader{{Name: "app"}}, Steps: []scenario.Step{{Do: "main", Loader: "app", Class: "Main"}}}
	for _, unit := range units {
		s.Loaders[0].Path = append(s.Loaders[0].Path, unit.Into)
	}
	return s
}

// output builds and runs a scenario.
func output(t *testing.T, s *scenario.Scenario, guest *guestos.FS) string {
	t.Helper()
	if _, err := source.Prepare(s, guest, compiler().Compile); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	vm := engine.New(lib())
	defer vm.Close()
	must(vm.Run(context.Background(), engine.Job{Files: guest, Scenario: s, Stdout: &out, Stderr: &out}))
	return out.String()
}

func printing(expression string) files {
	return files{"Main.java": "public class Main { public static void main(String[] a) throws Exception { System.out.print(" + expression + "); } }"}
}

func TestSourcesAsPeopleWriteThemRun(t *testing.T) {
	for name, c := range map[string]struct {
		units []scenario.Unit
		want  string
	}{
		"marks, line ends and other scripts": {[]scenario.Unit{
			{Into: "m.jar", Files: printing("new пакет.类().имя")},
			{Into: "库", Files: files{"a.java": "\uFEFFpackage пакет;\r\n// 注释\r\npublic class 类 {\r\n public String имя = \"значение\";\r\n}\r\n"}},
		}, "значение"},
		"a listing from a web page": {[]scenario.Unit{{Into: "m", Files: files{"untitled (2).java": "public class Two {}\n" +
			"public class Main {\n\u00a0\u00a0public static void main(String[] a) {\u200b System.out.print(new ArrayList<>(List.of(\"a\u00a0b\"))); }\n}"}}}, "[a\u00a0b]"},
		"a compact file": {[]scenario.Unit{{Into: "m", Files: files{"1.java": "void main() { IO.print(6 * 7); }"}}}, "42"},
		"units that use each other": {[]scenario.Unit{
			{Into: "m", Files: printing("A.f(3)")},
			{Into: "a", Files: files{"x.java": "class A { static int f(int n) { return n == 0 ? 0 : B.g(n); } }"}},
			{Into: "b", Files: files{"y.java": "class B { static int g(int n) { return n + A.f(n - 1); } }"}},
		}, "6"},
		"two versions": {[]scenario.Unit{
			{Into: "m", Files: printing("Lib.V + \" \" + Lib.v()"), Uses: []string{"2.jar"}},
			{Into: "1.jar", Files: files{"Lib.java": "class Lib { static final int V = 1; static int v() { return V; } }"}},
			{Into: "2.jar", Files: files{"Lib.java": "class Lib { static final int V = 2; static int v() { return V; } }"}},
		}, "2 1"},
		"a package of the JDK's, and a resource": {[]scenario.Unit{
			{Into: "m", Files: printing(`new String(Main.class.getResourceAsStream("/r.txt").readAllBytes())`)},
			{Into: "r.jar", Files: files{"r.txt": "text", "S.java": "package java.lang; public class Fake {}"}},
		}, "text"},
		"nested, annotation and ambiguous classes with no imports": {[]scenario.Unit{{Into: "m", Files: files{"Main.java": `
			@Retention(RetentionPolicy.RUNTIME) @interface A {}
			@A class Main { void main() {
				Map.Entry<Integer, Boolean> e = null;
				IO.print(Main.class.getAnnotations().length + " " + Proxy.isProxyClass(A.class) + " " + Attributes.Name.MAIN_CLASS);
			} }`}}}, "1 false Main-Class"},
		"a fake String beside its user": {[]scenario.Unit{{Into: "m", Files: files{
			"S.java": "package java.lang; public class String {}", "Main.java": `void main() { var s = new String("abc"); IO.print(s.length()); }`,
		}}}, "3"},
		"a new class in a package of the JDK's, beside its user": {[]scenario.Unit{{Into: "m", Files: files{
			"F.java": "package java.lang; public class Fake { public static final int N = 4; }", "Main.java": printing("Fake.N")["Main.java"],
		}}}, "4"},
		"modules": {[]scenario.Unit{
			{Into: "main", Files: printing("new n.N().m()")},
			{Into: "n.jar", Files: files{"a.java": "module n { requires m; }", "N.java": "package n; public class N extends m.M {}"}},
			{Into: "m.jar", Files: files{"a.java": "module m { exports m; }", "M.java": "package m; public class M { public int m() { return 5; } }"}},
		}, "5"},
	} {
		if got := output(t, program(c.units...), guestos.NewFS()); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSourcesUseAndJoinGivenJars(t *testing.T) {
	given := program(scenario.Unit{Into: "lib.jar", Files: files{"a.java": "class A { int n = 1; }", "b.java": "class B { int n = 20; }"}})
	units, _, err := source.Build(given, nil, compiler().Compile)
	if err != nil {
		t.Fatal(err)
	}
	guest := guestos.NewFS()
	for name, data := range map[string][]byte{
		"lib.jar": must(archive.Zip(units[0].Compiled.Classes)), "src/deep/b.java": []byte("class B { int n = new A().n + 299; }"),
	} {
		if err := guest.AddFile(name, data); err != nil {
			t.Fatal(err)
		}
	}
	s := program(scenario.Unit{Into: "m", Files: printing("new A().n + new B().n")}, scenario.Unit{Into: "lib.jar", Folder: "src"})
	if got := output(t, s, guest); got != "301" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyWhatAChangeReachesIsCompiled(t *testing.T) {
	s := program(
		scenario.Unit{Into: "m", Files: printing("Lib.V")},
		scenario.Unit{Into: "lib-1", Files: files{"Lib.java": "class Lib { static final int V = 1; }"}},
		scenario.Unit{Into: "lib-2", Files: files{"Other.java": "class Lib {}"}})
	compiled := func() (names string) {
		t.Helper()
		units, problems, err := source.Build(s, nil, func(r source.Request) (source.Result, error) {
			names += r.Sources[0].Name + " "
			return compiler().Compile(r)
		})
		if s.Sources = units; err != nil || problems != nil || !source.IsBuilt(s, nil) {
			t.Fatal(problems, err)
		}
		return names
	}
	for i, c := range []struct {
		change func()
		want   string
	}{
		{func() {}, "Lib.java Main.java Other.java "},
		{func() { s.Loaders[0].Path = []string{"m", "lib-2", "lib-1"} }, ""},
		{func() { s.Sources[2].Files["Other.java"] += "class More {}" }, "Other.java "},
		{func() { s.Sources[1].Files["Lib.java"] += "// no class changes" }, "Lib.java "},
		{func() { s.Sources[1].Files["Lib.java"] = "class Lib { static final int V = 2; }" }, "Lib.java Main.java "},
		{func() { maps.Copy(s.Sources[0].Files, printing("1")) }, "Main.java "},
	} {
		if c.change(); compiled() != c.want {
			t.Errorf("change %d did not compile just %q", i, c.want)
		}
	}
}

func TestAnErrorHasItsPlace(t *testing.T) {
	s := program(scenario.Unit{Into: "m", Files: printing("new A()")}, scenario.Unit{Into: "a.jar", Files: files{"a.java": "class A {\r\n  /*😀*/ File f = nothing;\r\n}"}})
	_, err := source.Prepare(s, guestos.NewFS(), compiler().Compile)
	problems, _ := errors.AsType[source.Problems](err)
	if len(problems) != 2 || problems[0].Column != 19 || !strings.HasPrefix(problems[0].String(), "a.jar/a.java:2: error: cannot find symbol") {
		t.Errorf("%#v, %v", problems, err)
	}
}
