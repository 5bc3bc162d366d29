//go:build !js

package deploy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/deploy"
)

func TestCommands(t *testing.T) {
	files := applications(t)
	pack(files, "app.jar", "META-INF/MANIFEST.MF", "Main-Class: a.App\nClass-Path: lib/tool.jar lib/gone.jar plain ejb.jar/\n")
	must(deploy.Open(files, deploy.Inputs{Paths: []string{"demo.jar"}}))
	must(0, files.AddFile("plain/options", []byte("-cp tool.jar")))
	given := []string{"app.jar", "tool.jar", "ejb.jar", "plain", "boot/z.jar", "boot/a.jar", "boot/classes", "demo_jar"}
	for text, want := range map[string]string{
		`java -cp /opt/x/tool.jar:/opt/x/gone.jar tool.Tool 'a b' "c \"d\"" e\ f`:                                                                                                           `app < platform [tool.jar gone.jar]|tool.Tool.main("a b", "c \"d\"", "e f") in app|missing [gone.jar]`,
		"$ sudo /usr/bin/java -Xmx2g -javaagent:/a.jar \\\n  -Dx=1 --add-opens java.base/java.lang=ALL-UNNAMED \\ \r\n  -cp '/srv/boot/*:ejb.jar' p.Main > log 2>&1 &\nException in thread": "app < platform [boot/a.jar boot/z.jar ejb.jar]|p.Main.main() in app|skipped [-javaagent --add-opens]|map[x:1]",
		"\"C:\\Program Files\\Java\\bin\\java.exe\" -classpath ^\n \"C:\\my work\\plain;C:\\m2\\tool.jar;D:\\lib\\*.jar\" p.Plain":                                                          "app < platform [plain tool.jar app.jar ejb.jar]|p.Plain.main() in app",
		`java -cp lib\tool.jar;ejb.jar p.Main`:                                          "app < platform [tool.jar ejb.jar]|p.Main.main() in app",
		"java -cp one/classes:x/boot/classes:two/classes p.Main":                        "app < platform [one/classes boot/classes two/classes]|p.Main.main() in app|missing [one/classes two/classes]",
		"CLASSPATH=.:tool.jar java p.Plain; echo done":                                  "app < platform [plain tool.jar]|p.Plain.main() in app",
		"java @/etc/options tool.Tool":                                                  "app < platform [tool.jar]|tool.Tool.main() in app",
		"java -jar /opt/app.jar --port=1":                                               `app < platform [app.jar tool.jar]|a.App.main("--port=1") in app|missing [gone.jar]`,
		"root 7 0.1 Sl 0:03 java -jar /srv/absent.jar":                                  "app < platform [absent.jar]|.main() in app|missing [absent.jar]",
		"java -p /srv/boot -m which/which.Jar":                                          "app < platform []|modules < app [boot/a.jar boot/z.jar]|which.Jar.main() in modules",
		"java -Xbootclasspath/a:ejb.jar -Djava.system.class.loader=My -cp tool.jar p.M": "app < platform [tool.jar]|bootstrap <  [ejb.jar]|system < app []|p.M.main() in app",
		"java -jar target/demo.jar x": "app < platform []|launched < app [demo_jar/BOOT-INF/classes demo_jar/BOOT-INF/lib/z.jar demo_jar/BOOT-INF/lib/a.jar] entries [demo.Orders]|" +
			`demo.Demo.main("x") in launched`,
		"java -cp a.jar":     "the java command cannot be used: it names no main class",
		"java @gone p.Main":  "the java command cannot be used: could not open `gone'",
		"java -ea Main.java": "the java command runs a source file: add that file instead",
	} {
		command := deploy.ReadCommand(text)
		if command == nil {
			t.Errorf("%s is not taken for a command", text)
			continue
		}
		layout, err := command.LayOut(files, given)
		got := fmt.Sprint(err)
		if err == nil {
			got = strings.ReplaceAll(outline(layout.Scenario), "\n", "|")
			if layout.Missing != nil {
				got += fmt.Sprint("|missing ", layout.Missing)
			}
			if layout.Skipped != nil {
				got += fmt.Sprint("|skipped ", layout.Skipped, "|", layout.Scenario.Properties)
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestOtherTextIsNoCommand(t *testing.T) {
	for _, text := range []string{
		"", "java", "java -version", `java version "17"`, "I like Java - a lot", "import java.util.List;\nclass A {}", "// java -cp . Main\nclass Main {}",
		"java.lang.NoClassDefFoundError: a/B\n\tat p.Main.main(Main.java:3)", "we moved to java Eleven last year",
	} {
		if deploy.ReadCommand(text) != nil {
			t.Errorf("%q is taken for a command", text)
		}
	}
}

func TestAClassPathFolderCountsWithItsSlash(t *testing.T) {
	files := applications(t)
	pack(files, "app.jar", "META-INF/MANIFEST.MF", "Main-Class: a.App\nClass-Path: conf.d plain/\n")
	must(0, files.AddFile("conf.d/a.txt", []byte("a")))
	layout := must(deploy.ReadCommand("java -jar app.jar").LayOut(files, []string{"app.jar", "conf.d", "plain"}))
	if got := fmt.Sprint(layout.Scenario.PathOf("app")); got != "[app.jar plain]" {
		t.Errorf("the path is %s", got)
	}
}
