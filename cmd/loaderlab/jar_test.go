package main

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/guestos"
	"loaderlab/core/launcher"
	"loaderlab/internal/jdk"
)

const needless64 = "64"

// with64 puts ZIP64 end records before the end record of an archive with one entry, as Info-ZIP does when it streams.
func with64(plain []byte) []byte {
	at, order := len(plain)-22, binary.LittleEndian
	end, data := plain[at:], append(slices.Clone(plain[:at]), "PK\x06\x06"...)
	for _, number := range []uint32{44, 0, 45<<16 | 45, 0, 0, 1, 0, 1, 0, order.Uint32(end[12:]), 0, order.Uint32(end[16:]), 0, 0x07064b50, 0, uint32(at), 0, 1} {
		data = order.AppendUint32(data, number)
	}
	return append(data, end...)
}

// The launcher reads a jar with code of its own, which is stricter than the library's.
func TestTheLauncherRefusesTheJarsThatHotSpotsDoes(t *testing.T) {
	const name, main = "META-INF/MANIFEST.MF", "Main-Class: Absent\n"
	tools, err := jdk.Find()
	if err != nil {
		t.Fatal(err)
	}
	for what, jar := range map[string]struct{ before, name, manifest, after string }{
		"sound":                      {"", name, main, ""},
		"a launch script":            {"#!/bin/sh\n", name, main, ""},
		"bytes after the end":        {"", name, main, "more"},
		"a name in small letters":    {"", strings.ToLower(name), main, ""},
		"no manifest":                {"", "a.txt", main, ""},
		"an empty manifest":          {"", name, "", ""},
		"no space after the colon":   {"", name, "Main-Class:Absent\n", ""},
		"a last line with no colon":  {"", name, main + "stray", ""},
		"a fault in a later section": {"", name, main + "\nstray\n", ""},
		"needless ZIP64 records":     {"", name, main, needless64},
		"a continued line":           {"", name, "Main-Class: Ab\r\n sent\r\n", ""},
	} {
		packed := bytes.NewBufferString(jar.before)
		w := zip.NewWriter(packed)
		member, _ := w.Create(jar.name)
		_, err := member.Write([]byte(jar.manifest))
		err = errors.Join(err, w.Close())
		data := append(packed.Bytes(), jar.after...)
		if jar.after == needless64 {
			data = with64(packed.Bytes())
		}
		file, files := filepath.Join(t.TempDir(), "a.jar"), guestos.NewFS()
		if err := errors.Join(err, os.WriteFile(file, data, 0o644), files.AddFile("/lab/a.jar", data)); err != nil {
			t.Fatal(err)
		}
		output, _ := exec.Command(tools.Tool("java"), "-jar", file).CombinedOutput() // each fails, sooner or later
		_, err = launcher.Parse(25, []string{"-jar", "a.jar"}, nil, files)
		if bytes.Contains(output, []byte("Invalid or corrupt jarfile")) != (err != nil) {
			t.Errorf("%s: we say %v, and HotSpot %s", what, err, output)
		}
	}
}
