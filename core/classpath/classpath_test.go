package classpath

import (
	"archive/zip"
	"bytes"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func addJar(t *testing.T, files *guestos.FS, name string, entries ...string) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for pair := range slices.Chunk(entries, 2) {
		entry, err := archive.Create(pair[0])
		check(t, err)
		_, err = io.WriteString(entry, pair[1])
		check(t, err)
	}
	check(t, archive.Close())
	check(t, files.AddFile(name, packed.Bytes()))
}

func TestTheNewestVersionUpToTheReleaseApplies(t *testing.T) {
	files := guestos.NewFS()
	addJar(t, files, "a.jar", Versions+"17/A.class", "17", "A.class", "base", Versions+"11/A.class", "11", ManifestName, "multi-release: TRUE\r\n")
	for release, want := range map[int]string{8: "base", 10: "base", 11: "11", 16: "11", 17: "17", 25: "17"} {
		if got, err := Open(files, "a.jar", release).Member("A.class").Read(); string(got) != want {
			t.Errorf("Java %d gets %q, %v; want %q", release, got, err, want)
		}
	}
}

func TestClassPathFollowsItsJar(t *testing.T) {
	files := guestos.NewFS()
	addJar(t, files, "a.jar", ManifestName, "Class-Path: absent.jar lib/b%20\n b.jar\n")
	addJar(t, files, "lib/b b.jar", ManifestName, "Class-Path: ../a.jar\n", "r.txt", "b")
	addJar(t, files, "c.jar", "r.txt", "c")
	s := &scenario.Scenario{Loaders: []scenario.Loader{{Name: "app", Path: []string{"a.jar", "c.jar"}}, {Name: "child", Policy: scenario.ChildFirst, Path: []string{"c.jar"}}}}
	a := Arrange(files, s)
	for loader, want := range map[string]string{"app": "lib/b b.jar, c.jar", "child": "c.jar, lib/b b.jar"} {
		var got []string
		for _, m := range a.Loader(loader).FindAll("r.txt") {
			got = append(got, m.Entry.Path)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s finds %q, want %s", loader, got, want)
		}
	}
}

func TestReadingAheadChangesNothing(t *testing.T) {
	var entries []string
	for i := range 40 {
		entries = append(entries, strconv.Itoa(i), strings.Repeat(strconv.Itoa(i), mostAhead/32))
	}
	files := guestos.NewFS()
	addJar(t, files, "a.jar", entries...)
	members := Open(files, "a.jar", scenario.Release).Members
	ahead := StartReading(members)
	defer ahead.Stop()
	for _, i := range slices.Concat(rand.Perm(len(members)), rand.Perm(len(members))) {
		if got, err := ahead.Read(members[i]); string(got) != entries[2*i+1] {
			t.Errorf("member %d has %d bytes, %v", i, len(got), err)
		}
	}
}

func TestDeclarations(t *testing.T) {
	files := guestos.NewFS()
	addJar(t, files, "a.jar",
		ManifestName, `Import-Package: org.sure;version="[1,2)",org.maybe;resolution:=optional,org.yaml.snakeyaml`+"\nClass-Path: lib/commons-io-2.11.jar\n",
		mavenFolder+"g/a/pom.xml", `<project>
			<dependencyManagement><dependency><artifactId>managed</artifactId></dependency></dependencyManagement>
			<!-- <dependency><artifactId>old</artifactId></dependency> -->
			<dependency><artifactId>slf4j-api</artifactId><exclusions><artifactId>excluded</artifactId></exclusions></dependency>
			<dependency><artifactId>snakeyaml</artifactId><optional>true</optional></dependency>
			<dependency><artifactId>junit</artifactId><scope>test</scope></dependency>
			<dependency><artifactId>core</artifactId></dependency>`)
	declared := Open(files, "a.jar", scenario.Release).Declarations()
	for want, packages := range map[Need][]string{
		Required:   {"org/sure", "org/slf4j/spi", "org/apache/commons/io/input"},
		Optional:   {"org/maybe", "org/yaml/snakeyaml"},
		Undeclared: {"org/sure/more", "org/managed", "org/old", "org/excluded", "org/junit", "org/apache/commons/lang", "org/core", ""},
	} {
		for _, pkg := range packages {
			if got := declared.Of(pkg); got != want {
				t.Errorf("the need for %q is %d, want %d", pkg, got, want)
			}
		}
	}
}
