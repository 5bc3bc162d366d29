//go:build !js

package deploy_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/deploy"
	"loaderlab/core/diagnose"
	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// built returns a working folder with what a case builds.
func built(t *testing.T, name string) *guestos.FS {
	builder := conformance.NewBuilder(must(jdk.Find()))
	defer builder.Close()
	folder, err := builder.Build(must(conformance.ReadCase("testdata/" + name + ".txtar")))
	if conformance.Skippable(err) {
		t.Skip(err)
	}
	files := guestos.NewFS()
	must(0, files.Mount(guestos.WorkDir, os.DirFS(must(folder, err)), "."))
	return files
}

// pack adds an archive of names and contents, in that order. A content of "<name" is that file's. Jars are stored.
func pack(files *guestos.FS, name string, members ...string) {
	var data bytes.Buffer
	zipped := zip.NewWriter(&data)
	for i := 0; i < len(members); i += 2 {
		header, content := &zip.FileHeader{Name: members[i], Method: zip.Deflate}, []byte(members[i+1])
		if file, isFile := strings.CutPrefix(members[i+1], "<"); isFile && !strings.Contains(file, ">") {
			content = must(files.ReadFile(file))
		}
		if strings.HasSuffix(header.Name, ".jar") {
			header.Method = zip.Store
		}
		must(must(zipped.CreateHeader(header)).Write(content))
	}
	must(0, zipped.Close())
	must(0, files.AddFile(name, data.Bytes()))
}

func applications(t *testing.T) *guestos.FS {
	files := built(t, "files")
	const manifest, launched = "META-INF/MANIFEST.MF", "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: demo.Demo\n"
	boot := []string{
		manifest, launched, "META-INF/build-info.properties", "", "BOOT-INF/classes/demo/Demo.class", "<boot/classes/demo/Demo.class",
		"BOOT-INF/classes/demo/Orders.class", "<boot/classes/demo/Orders.class", "BOOT-INF/lib/z.jar", "<boot/z.jar", "BOOT-INF/lib/a.jar", "<boot/a.jar",
	}
	pack(files, "demo.jar", boot...)
	pack(files, "indexed.jar", append(boot, "BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/a.jar\"\n- \"BOOT-INF/lib/z.jar\"\n")...)
	must(0, files.AddFile("script.jar", append([]byte("#!/bin/sh\nexit\n"), must(files.ReadFile("demo.jar"))...)))
	pack(files, "demo.war", manifest, launched, "WEB-INF/classes/demo/Demo.class", "<boot/classes/demo/Demo.class", "WEB-INF/lib-provided/a.jar", "<boot/a.jar", "WEB-INF/lib/z.jar", "<boot/z.jar")
	pack(files, "skinny.war", manifest, "Class-Path: util.jar\n", "WEB-INF/lib/a.jar", "<boot/a.jar")
	modules := []string{"ejb.jar", "<ejb.jar", "util.jar", "<tool.jar", "lib/z.jar", "<boot/z.jar", "jars/a.jar", "<boot/a.jar", "skinny.war", "<skinny.war", "beans.war", "<beans.war"}
	pack(files, "bare.ear", modules...)
	pack(files, "firm-2.1.ear", append(modules, "META-INF/application.xml",
		"<application><module><ejb>ejb.jar</ejb></module><module><web><web-uri>skinny.war</web-uri></web></module><library-directory>jars</library-directory></application>")...)
	pack(files, "hostile.war", "WEB-INF/lib/../../../../escaped.jar", "x", "/WEB-INF/lib/root.jar", "x", `WEB-INF/lib/..\b.jar`, "x", "WEB-INF/lib", "a file",
		"WEB-INF/lib/empty.jar", "", "WEB-INF/lib/cut.jar", "PK\x03\x04", "WEB-INF/lib/A.JAR", "<boot/a.jar")
	pack(files, "pages.war", "index.jsp", "", "WEB-INF/web.xml", "<web-app><servlet-class>gone.Servlet</servlet-class></web-app>")
	pack(files, "bootless.jar", boot[2:]...)
	must(0, files.AddFile("beans.war.original", must(files.ReadFile("beans.war"))))
	must(0, files.AddFile("empty.jar", nil))
	return files
}

// outline gives a line for each loader and step.
func outline(s *scenario.Scenario) string {
	var lines []string
	for _, l := range s.Loaders {
		line := fmt.Sprintf("%s < %s %v", l.Name, s.ParentOf(l.Name), l.Path)
		if len(l.Entries) > 0 {
			line += fmt.Sprint(" entries ", l.Entries)
		}
		lines = append(lines, line)
	}
	for _, step := range s.Steps {
		lines = append(lines, step.Describe())
	}
	return strings.Join(lines, "\n")
}

func TestLayouts(t *testing.T) {
	const shop = "shop < common [shop_war/WEB-INF/classes shop_war/WEB-INF/lib/fragment.jar shop_war/WEB-INF/lib/prices.jar] " +
		"entries [fragment.Annotated fragment.Declared shop.Annotated shop.Declared shop.Listener shop.Start]"
	for _, c := range []struct{ paths, host, main, preset, want string }{
		{paths: "shop.war", preset: "tomcat-10", want: "common < app []\n" + shop},
		{paths: "shop.war tool.jar", preset: "tomcat-10", want: "common < app [tool.jar]\n" + shop},
		{paths: "legacy/", preset: "tomcat-9", want: "common < app []\nlegacy < common [legacy/WEB-INF/classes] entries [old.Page]"},
		{paths: "legacy/", host: "tomcat", preset: "tomcat-10", want: "common < app []\nlegacy < common [legacy/WEB-INF/classes] entries [old.Page]"},
		{paths: "pages.war", preset: "tomcat-10", want: "common < app []\npages < common [] entries [gone.Servlet]"},
		{paths: "beans.war.original", preset: "java-ee", want: "server < app []\nbeans < server [beans.war_original/WEB-INF/classes] entries [beans.Cart]"},
		{paths: "bootless.jar", main: "demo.Demo", preset: "spring-boot", want: "app < platform []\n" +
			"launched < app [bootless_jar/BOOT-INF/classes bootless_jar/BOOT-INF/lib/a.jar bootless_jar/BOOT-INF/lib/z.jar] entries [demo.Orders]\ndemo.Demo.main() in launched"},
		{paths: "plain/p/Plain.class tool.jar boot/classes/demo/Demo.class", want: "app < platform [classes tool.jar] entries [demo.Demo p.Plain]"},
		{paths: "beans.war", preset: "java-ee", want: "server < app []\nbeans < server [beans_war/WEB-INF/classes] entries [beans.Cart]"},
		{paths: "hostile.war", preset: "tomcat-10", want: "common < app []\nhostile < common [hostile_war/WEB-INF/lib/A.JAR hostile_war/WEB-INF/lib/cut.jar hostile_war/WEB-INF/lib/empty.jar]"},
		{paths: "firm-2.1.ear", preset: "java-ee", want: "server < app []\n" +
			"firm < server [firm-2.1_ear/jars/a.jar firm-2.1_ear/ejb.jar firm-2.1_ear/util.jar] entries [orders.Orders]\n" +
			"skinny < firm [firm-2.1_ear/skinny_war/WEB-INF/lib/a.jar]"},
		{paths: "bare.ear", preset: "java-ee", want: "server < app []\nbare < server [bare_ear/lib/z.jar bare_ear/ejb.jar bare_ear/util.jar] entries [orders.Orders]\n" +
			"beans < bare [bare_ear/beans_war/WEB-INF/classes] entries [beans.Cart]\nskinny < bare [bare_ear/skinny_war/WEB-INF/lib/a.jar]"},
		{paths: "demo.war", preset: "spring-boot", want: "app < platform []\n" +
			"launched < app [demo_war/WEB-INF/classes demo_war/WEB-INF/lib/z.jar demo_war/WEB-INF/lib-provided/a.jar]\ndemo.Demo.main() in launched"},
		{paths: "demo.war", host: "tomcat", preset: "tomcat-10", want: "common < app []\ndemo < common [demo_war/WEB-INF/classes demo_war/WEB-INF/lib/z.jar]"},
		{paths: "demo.jar", host: "spring-boot-devtools", preset: "spring-boot-devtools",
			want: "app < platform [demo_jar/BOOT-INF/classes demo_jar/BOOT-INF/lib/z.jar demo_jar/BOOT-INF/lib/a.jar]\n" +
				"restart < app [demo_jar/BOOT-INF/classes] entries [demo.Orders]\ndemo.Demo.main() in restart"},
		{paths: "plain demo.jar", want: "app < platform [plain demo.jar] entries [p.Plain]"},
		{paths: "tool.jar:empty.jar:plain", want: "app < platform [tool.jar empty.jar plain]\ntool.Tool.main() in app"},
		{paths: "tool.jar plain", main: "p.Plain", want: "app < platform [tool.jar plain]\np.Plain.main() in app"},
		{paths: "empty.jar tool.jar", want: "app < platform [empty.jar tool.jar]"},
		{paths: "lib/tomcat10-embed-core.jar", want: "app < platform [lib/tomcat10-embed-core.jar]"},
		{paths: "connect", want: "app < platform [connect/sink/sink.jar connect/sink/util.jar connect/source/source.jar]"},
		{paths: "release", want: "app < platform [release/run.jar release/a.jar release/which.jar]\nrun.Run.main() in app"},
		{paths: "t*.jar boot/*", want: "app < platform [tool.jar boot/a.jar boot/z.jar]"},
		{paths: "tool.jar flink/lib", host: "flink", preset: "flink", want: "app < platform [flink/lib/dist.jar flink/lib/log.jar]\njob < app [tool.jar]\ntool.Tool.main() in job"},
		{paths: "plain", host: "spark", preset: "spark", want: "app < platform []\njob < app [plain] entries [p.Plain]"},
		{paths: "connect", host: "kafka-connect", preset: "kafka-connect", want: "app < platform []\n" +
			"sink < app [connect/sink/sink.jar connect/sink/util.jar] entries [sink.Task]\nsource < app [connect/source/source.jar] entries [source.Source]"},
		{paths: "plugins", host: "paper", preset: "paper", want: "server < app []\none < server [plugins/one-1.0.jar] entries [one.One]\ntwo < server [plugins/two.jar] entries [two.Two]"},
		{paths: "mojo.jar tool.jar", host: "maven", preset: "maven", want: "maven < app []\nplugin < app [mojo.jar tool.jar] entries [mojo.Greet]"},
	} {
		files := applications(t)
		layout, err := deploy.LayOut(files, deploy.Inputs{Paths: strings.Fields(c.paths), Host: c.host, Main: c.main})
		if err != nil {
			t.Errorf("%s: %v", c.paths, err)
			continue
		}
		if c.preset == "" {
			c.preset = deploy.ClassPath
		}
		if diff := cmp.Diff(c.preset+"\n"+c.want, layout.Preset.Name+"\n"+outline(layout.Scenario)); diff != "" {
			t.Errorf("%s:\n%s", c.paths, diff)
		}
		if _, err := files.Stat("/escaped.jar"); err == nil {
			t.Errorf("%s has left its folder", c.paths)
		}
	}
}

// run returns what a scenario's steps and program print.
func run(t *testing.T, files *guestos.FS, s *scenario.Scenario, args ...string) string {
	vm := engine.New(must(library.OpenDir(must(checkout.Path("dist/library")))))
	defer vm.Close()
	var out strings.Builder
	job := engine.Job{Files: files, Scenario: s, Args: args, Stdout: &out, Stderr: io.Discard}
	if s != nil {
		job.Trace = s.NewPrinter(&out).Print
	} else {
		job.Stderr = &out
	}
	must(vm.Run(t.Context(), job))
	return out.String()
}

func TestABootJarRunsWithItsJarsInOrder(t *testing.T) {
	for name, want := range map[string]string{"demo.jar": "z true\n", "script.jar": "z true\n", "indexed.jar": "a true\n"} {
		files := applications(t)
		if got := run(t, files, must(deploy.Open(files, deploy.Inputs{Paths: []string{name}}))); !strings.Contains(got, want) {
			t.Errorf("%s prints:\n%s", name, got)
		}
	}
}

func TestEveryPresetRunsEveryKindOfInput(t *testing.T) {
	for _, p := range deploy.Presets() {
		for _, name := range []string{"shop.war", "bare.ear", "demo.jar", "plugins", "plain"} {
			files := applications(t)
			s, err := deploy.Open(files, deploy.Inputs{Paths: []string{name}, Host: p.Name, Main: "p.Plain"})
			if err != nil {
				t.Errorf("%s as %s: %v", name, p.Name, err)
			} else if name == "plain" && !strings.Contains(run(t, files, s), "   ok: ") {
				t.Errorf("%s does not start a main class:\n%s", p.Name, outline(s))
			}
		}
	}
}

func TestPaperPluginsSeeEachOther(t *testing.T) {
	files := applications(t)
	s := must(deploy.Open(files, deploy.Inputs{Paths: []string{"plugins"}, Host: "paper"}))
	s.Steps = []scenario.Step{{Do: scenario.Load, Loader: "one", Class: "two.Two"}, {Do: scenario.Load, Loader: "two", Class: "one.One"}}
	if got := run(t, files, s); !strings.Contains(got, "two.Two, defined by two") || !strings.Contains(got, "one.One, defined by one") {
		t.Error(got)
	}
}

func TestPluginsGetWhatTheirHostLacks(t *testing.T) {
	for _, c := range []struct{ host, input, loader, class string }{
		{"kafka-connect", "connect", "sink", "javax.inject.Named"},
		{"maven", "compiler.jar", "plugin", "org.apache.maven.plugin.compiler.Compile"},
	} {
		files := applications(t)
		s := must(deploy.Open(files, deploy.Inputs{Paths: []string{c.input}, Host: c.host}))
		vm := engine.New(must(library.OpenDir(must(checkout.Path("dist/library")))))
		sighting := must(vm.Where(t.Context(), diagnose.Request{Files: files, Scenario: s}, c.class))
		vm.Close()
		if !slices.ContainsFunc(sighting.Winners, func(w diagnose.Winner) bool { return w.Loader == c.loader && w.Definer == c.loader }) {
			t.Errorf("%s:\n%s", c.host, sighting.Text())
		}
	}
}

func TestUnusableInputsAreRefused(t *testing.T) {
	files := applications(t)
	var bomb bytes.Buffer
	zipped := zip.NewWriter(&bomb)
	must(zipped.CreateRaw(&zip.FileHeader{Name: "WEB-INF/lib/a.jar", Method: zip.Deflate, UncompressedSize64: 1 << 40}))
	must(0, zipped.Close())
	must(0, files.AddFile("bomb.war", bomb.Bytes()))
	pack(files, "bomb.ear", "bomb.war", "<bomb.war")
	must(0, files.AddFile("cut.war", must(files.ReadFile("shop.war"))[:300]))
	must(0, files.AddFile("notes/Main.java", []byte("class Main {}")))
	var crowd []string
	for i := range 50_001 {
		crowd = append(crowd, fmt.Sprint("WEB-INF/classes/", i, ".jar"), "")
	}
	pack(files, "crowd.war", crowd...)
	for paths, want := range map[string]string{
		"": "no files", "tool.jar nowhere.jar": "nowhere.jar: there is no such file", "plain/*": "no jar matches", "empty.jar": "empty.jar: the file is empty",
		"notes": "notes holds no classes or jars", "notes/Main.java": "notes/Main.java: not a class file or a jar",
		"cut.war": "cut.war: the jar is truncated", "bomb.war": "limit of 256 MB", "bomb.ear": "limit of 256 MB", "crowd.war": "limit of 50000 files",
	} {
		if _, err := deploy.Open(files, deploy.Inputs{Paths: strings.Fields(paths)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", paths, err)
		}
	}
}

func TestArchivesBelowAnEarsWarsStayPacked(t *testing.T) {
	files := guestos.NewFS()
	pack(files, "0.war", "WEB-INF/web.xml", "<web-app/>")
	for depth := 1; depth <= 50; depth++ {
		pack(files, fmt.Sprint(depth, ".war"), "WEB-INF/web.xml", "<web-app/>", "WEB-INF/lib/inner.war", fmt.Sprint("<", depth-1, ".war"))
	}
	pack(files, "deep.ear", "outer.war", "<50.war")
	unpacked := must(new(deploy.Unpacker).Unpack("deep.ear", must(files.ReadFile("deep.ear")), true))
	if len(unpacked) != 2 || unpacked["outer_war/WEB-INF/lib/inner.war"] == nil {
		t.Errorf("%d files were unpacked, want the outer war's two", len(unpacked))
	}
}
