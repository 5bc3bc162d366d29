package diagnose_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"loaderlab/core/diagnose"
	"loaderlab/core/engine"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

const (
	mavenHome = "/usr/share/maven"
	// verdictsFile has a line for each damage to a program: what HotSpot throws first, or "runs".
	verdictsFile = "testdata/hotspot.txt"
)

// unseen lists the damages that fail for a reason which no reference shows.
var unseen = map[string]string{
	"maven without lib/maven-compat-3.x.jar": "an injected component has no implementation",
}

// swaps makes another version of a jar, in which a class lacks a member that is used.
var swaps = map[string]struct{ jar, class, member string }{
	"program-gson-plugin-round-trip":    {"lib/gson.jar", "com/google/gson/Gson", "toJson"},
	"program-guice-plugin-injection":    {"lib/guava.jar", "com/google/common/collect/Maps", "newLinkedHashMap"},
	"program-jackson-polymorphic-types": {"lib/jackson-core.jar", "com/fasterxml/jackson/core/JsonFactory", "_getBufferRecycler"},
	"program-logback-configuration":     {"lib/slf4j-api.jar", "org/slf4j/helpers/MessageFormatter", "arrayFormat"},
	"program-mockito-mocks":             {"lib/byte-buddy.jar", "net/bytebuddy/ByteBuddy", "subclass"},
	"program-spring-component-scan":     {"lib/spring3-core.jar", "org/springframework/util/StringUtils", "tokenizeToStringArray"},
	"maven":                             {"lib/commons-cli.jar", "org/apache/commons/cli/CommandLine", "hasOption"},
}

// program is third-party software, with the arguments that run it.
type program struct {
	name  string
	files files
	args  []string
	main  string
	path  []string // all that it loads classes from, as one class path
}

func (p program) jars() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(name string) bool { return path.Dir(name) != "lib" })
}

func programOf(t testing.TB, builder *conformance.Builder, c *conformance.Case) program {
	p := program{name: c.Name, files: build(t, builder, c), args: c.Args, main: c.Args[len(c.Args)-1]}
	p.path = strings.Split(c.Args[slices.Index(c.Args, "-cp")+1], ":")
	for _, name := range slices.Concat([]string{"work", "client.jar", "plugin.jar"}, p.jars()) {
		if _, err := p.files.guest(t).Stat(name); err == nil && !slices.Contains(p.path, name) {
			p.path = append(p.path, name)
		}
	}
	return p
}

func maven(t testing.TB) program {
	p := program{name: "maven", main: "org.apache.maven.cli.MavenCli", files: files{
		"pom.xml": []byte("<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>b</artifactId><version>1</version><packaging>pom</packaging></project>"),
	}}
	for _, jar := range must(filepath.Glob(mavenHome + "/*/*.jar"))(t) {
		p.files["lib/"+filepath.Base(jar)] = must(os.ReadFile(jar))(t)
	}
	if p.path = p.jars(); len(p.path) == 0 {
		if conformance.Skippable(conformance.ErrMissingJar) {
			t.Skip(conformance.ErrMissingJar)
		}
		t.Fatal(conformance.ErrMissingJar)
	}
	p.args = []string{"-cp", "lib/*", "-Dmaven.home=.", "-Dmaven.multiModuleProjectDirectory=.", "-Dmaven.repo.local=repository", p.main, "--batch-mode", "--offline", "--errors", "validate"}
	return p
}

// with returns the program with another jar, or without it for nil.
func (p program) with(jar string, data []byte) program {
	p.files = maps.Clone(p.files)
	if p.files[jar] = data; data == nil {
		delete(p.files, jar)
		p.path = slices.DeleteFunc(slices.Clone(p.path), func(name string) bool { return name == jar })
	}
	return p
}

func (p program) errors(t *testing.T, e *engine.Engine) []*diagnose.Finding {
	report := reportOn(t, e, p.files.guest(t), "--main "+p.main+" "+strings.Join(p.path, " "))
	return report.Findings[:report.Count(diagnose.Error)]
}

func rewrite(t *testing.T, jar []byte, name string, edit func(string) string) []byte {
	var entries []string
	archive := unzip(t, jar)
	for _, file := range archive.File {
		data, _ := fs.ReadFile(archive, file.Name) // a folder has none
		if entries = append(entries, file.Name, string(data)); file.Name == name {
			entries[len(entries)-1] = edit(string(data))
		}
	}
	return jarOf(t, entries...)
}

var (
	absoluteClassPath = regexp.MustCompile(`Class-Path: /.*\n( .*\n)*`)
	colours           = regexp.MustCompile("\x1b\\[[0-9;]*m")
	firstThrown       = regexp.MustCompile(`java\.(lang\.(NoClassDefFoundError|ClassNotFoundException|NoSuchMethodError)|sql\.SQLException): .*`)
)

// onHotSpot returns the program's verdict.
func (p program) onHotSpot(t *testing.T) string {
	const manifest = "META-INF/MANIFEST.MF"
	dir := t.TempDir()
	check(t, os.Mkdir(filepath.Join(dir, "lib"), 0o755))
	for name, data := range p.files {
		// Debian's manifests would lead HotSpot to the installed copy of what is taken away.
		if path.Dir(name) == "lib" && absoluteClassPath.Match(must(fs.ReadFile(unzip(t, data), manifest))(t)) {
			data = rewrite(t, data, manifest, func(text string) string { return absoluteClassPath.ReplaceAllString(text, "") })
		}
		check(t, os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second) // a server outlives its failed main thread
	defer cancel()
	java := exec.CommandContext(ctx, must(jdk.Find())(t).Tool("java"), append([]string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}, p.args...)...)
	java.Dir = dir
	output, err := java.CombinedOutput()
	if err == nil {
		return "runs"
	} else if _, hasEnded := errors.AsType[*exec.ExitError](err); !hasEnded {
		t.Fatal(err)
	}
	thrown, _, _ := strings.Cut(string(firstThrown.Find(output)), " for jdbc:")
	return strings.TrimSpace("fails " + colours.ReplaceAllString(thrown, ""))
}

// verdicts are by the damage.
type verdicts map[string]string

func readVerdicts(t *testing.T) verdicts {
	all := verdicts{}
	for line := range strings.Lines(string(must(os.ReadFile(verdictsFile))(t))) {
		damage, verdict, _ := strings.Cut(strings.TrimSpace(line), ": ")
		all[damage] = verdict
	}
	if *record {
		t.Cleanup(func() {
			var text []byte
			for _, damage := range slices.Sorted(maps.Keys(all)) {
				text = fmt.Appendf(text, "%s: %s\n", damage, all[damage])
			}
			check(t, os.WriteFile(verdictsFile, text, 0o644))
		})
	}
	return all
}

func (all verdicts) of(t *testing.T, damage string, p program) string {
	if *record {
		all[damage] = p.onHotSpot(t)
	} else if all[damage] == "" {
		t.Errorf("%s has no verdict on %s; -record adds it", verdictsFile, damage)
	}
	return all[damage]
}

func TestPrograms(t *testing.T) {
	e, builder, truth := newEngine(t), newBuilder(t), readVerdicts(t)
	for _, c := range casesNamed(t, "program-") {
		t.Run(c.Name, func(t *testing.T) { testProgram(t, e, truth, programOf(t, builder, c)) })
	}
	t.Run("maven", func(t *testing.T) { testProgram(t, e, truth, maven(t)) })
}

func testProgram(t *testing.T, e *engine.Engine, truth verdicts, p program) {
	t.Run("whole", func(t *testing.T) { testWhole(t, e, p) })
	for _, jar := range p.jars() {
		t.Run(path.Base(jar), func(t *testing.T) { testRemoval(t, e, truth, p, jar) })
	}
	if _, hasSwap := swaps[p.name]; hasSwap {
		t.Run("swap", func(t *testing.T) { testSwap(t, e, truth, p) })
	}
}

func testWhole(t *testing.T, e *engine.Engine, p program) {
	for _, f := range p.errors(t, e) {
		t.Errorf("a false alarm: %s", f.Message)
	}
	if report := reportOn(t, e, p.files.guest(t), strings.Join(p.jars(), " ")); report.Count(diagnose.Error) > 0 {
		t.Errorf("a false alarm for the jars alone:\n%s", report.Text())
	}
}

func testRemoval(t *testing.T, e *engine.Engine, truth verdicts, p program, jar string) {
	damage, damaged := p.name+" without "+jar, p.with(jar, nil)
	verdict := truth.of(t, damage, damaged)
	// A jar that one run does without may be needed by another, so an error is no false alarm there.
	if verdict == "runs" || unseen[damage] != "" {
		return
	}
	found := damaged.errors(t, e)
	if len(found) == 0 {
		t.Fatalf("HotSpot %s, and there is no error", verdict)
	}
	if _, err := fs.Stat(unzip(t, p.files[jar]), strings.ReplaceAll(found[0].Class, ".", "/")+".class"); err != nil && "fails "+found[0].Throws != verdict {
		t.Errorf("HotSpot %s, and the first error is about something else: %s", verdict, found[0].Message)
	}
}

func testSwap(t *testing.T, e *engine.Engine, truth verdicts, p program) {
	swap := swaps[p.name]
	constant := string([]byte{1, 0, byte(len(swap.member))}) + swap.member
	damaged := p.with(swap.jar, rewrite(t, p.files[swap.jar], swap.class+".class", func(class string) string {
		return strings.Replace(class, constant, constant[:len(constant)-1]+"_", 1)
	}))
	verdict, call := truth.of(t, p.name+" without "+path.Base(swap.class)+"."+swap.member, damaged), "."+swap.member+"("
	if !strings.Contains(verdict, "NoSuchMethodError") || !strings.Contains(verdict, call) {
		t.Fatalf("HotSpot %s, so that is no incompatible version", verdict)
	}
	if found := damaged.errors(t, e); len(found) == 0 || found[0].Code != diagnose.MissingMember || !strings.Contains(found[0].Throws, call) || !slices.Contains(found[0].Jars, swap.jar) {
		t.Errorf("HotSpot %s, and the errors are\n%s", verdict, (&diagnose.Report{Findings: found}).Text())
	}
}

func BenchmarkMaven(b *testing.B) {
	e, p := newEngine(b), maven(b)
	guest := p.files.guest(b)
	for b.Loop() {
		reportOn(b, e, guest, "--main "+p.main+" "+strings.Join(p.path, " "))
	}
}
