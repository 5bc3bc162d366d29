package fuzz

import (
	"archive/zip"
	"bytes"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/classpath"
	"loaderlab/core/deploy"
	"loaderlab/core/guestos"
	"loaderlab/core/launcher"
	"loaderlab/core/scenario"
)

var manifests = [][]byte{
	[]byte("Manifest-Version: 1.0\r\nMain-Class: p.Main\r\nClass-Path: a.jar lib/b%20c.jar\r\n  ../d/ file:/e.jar\r\n\r\n"),
	[]byte("Multi-Release: true\nSealed: true\nAdd-Opens: java.base/java.lang\n\nName: p/\nSealed: false\nSHA-256-Digest: AAAA\n"),
	[]byte("Main-Class: org.springframework.boot.loader.JarLauncher\rStart-Class: p.Main\rSpring-Boot-Classpath-Index: BOOT-INF/classpath.idx"),
}

// zipOf takes names and contents in turn.
func zipOf(method uint16, members ...string) []byte {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for i := 0; i < len(members); i += 2 {
		must(must(w.CreateHeader(&zip.FileHeader{Name: members[i], Method: method})).Write([]byte(members[i+1])))
	}
	must(0, w.Close())
	return data.Bytes()
}

func FuzzArchive(f *testing.F) {
	class := string(smallClasses()[0])
	var seeds [][]byte
	for _, method := range []uint16{zip.Store, zip.Deflate} {
		jar := zipOf(method, classpath.ManifestName, string(manifests[1]), "p/", "", "p/A.class", class, "META-INF/versions/9/p/A.class", "", "META-INF/services/p.A", "p.B # c")
		small := string(zipOf(method, "p/A.class", "a"))
		seeds = append(seeds, jar, append([]byte("#!/bin/sh\n"), small...),
			zipOf(method, "WEB-INF/web.xml", "<web-app><servlet-class>p.A</servlet-class></web-app>", "WEB-INF/lib/a.jar", small, "WEB-INF/classes/p/A.class", "a"),
			zipOf(method, "META-INF/application.xml", "<application><module><ejb>b.jar</ejb></module></application>", "b.jar", small, "a.war", string(zipOf(method, "WEB-INF/lib/a.jar", small))),
			zipOf(method, classpath.ManifestName, string(manifests[2])+"\n", "BOOT-INF/classpath.idx", `- "BOOT-INF/lib/a.jar"`, "BOOT-INF/lib/a.jar", small))
	}
	fuzz(f, seeds, func(t *testing.T, data []byte) {
		for _, name := range []string{"a.jar", "a.war", "a.ear"} {
			files := guestos.NewFS()
			must(0, files.AddFile("/lab/"+name, data))
			_, _ = deploy.LayOut(files, deploy.Inputs{Paths: []string{name}}) // it may refuse
		}
		readJar(t, data)
	})
}

func FuzzManifest(f *testing.F) {
	fuzz(f, manifests, func(t *testing.T, text []byte) {
		classpath.ParseManifest(string(text)).Seals("p")
		jar := must(archive.Zip(map[string][]byte{classpath.ManifestName: text, "p/A.class": {}, "BOOT-INF/classes/p/A.class": {}}))
		files := readJar(t, jar)
		_, _ = deploy.LayOut(files, deploy.Inputs{Paths: []string{"a.jar"}})
	})
}

// readJar reads all of a jar as the page, the findings and the launcher do.
func readJar(t *testing.T, data []byte) *guestos.FS {
	entries, refusals := archive.Arrange([]archive.File{{Path: "a.jar", Data: data}})
	if len(entries)+len(refusals) == 0 {
		t.Error("the jar is neither taken nor refused")
	}
	for _, entry := range entries {
		for _, class := range entry.Classes {
			_, _ = entry.ClassFile(class, scenario.Release)
		}
		_, _ = archive.Assemble("a.jar", true, map[string][]byte{"q/B.class": {}}, entry)
	}
	files := guestos.NewFS()
	must(0, files.AddFile("/lab/a.jar", data))
	jar := classpath.Open(files, "/lab/a.jar", scenario.Release)
	jar.ClassPath()
	for _, member := range jar.Members {
		_, _ = member.Read()
	}
	_, _ = launcher.Parse(scenario.Release, []string{"-jar", "a.jar"}, nil, files)
	return files
}
