// Package export turns a scenario into a folder in which "java -jar scenario.jar" performs it on another JVM.
package export

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/classpath"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// JarName is the jar that starts an exported scenario.
const JarName = "scenario.jar"

const (
	driverFolder = "lab/driver/" // in the library
	manifest     = "Manifest-Version: 1.0\r\nMain-Class: loaderlab.Exported\r\n\r\n"
	readMeName   = "README.txt"
	readMe       = `This is a class loader scenario, exported from Loaderlab. To perform it with %s, run

    java -jar scenario.jar

It works on a temporary copy of the folder "files", so it can be run any number of times.
`
)

// Folder maps slash-separated paths to the contents of files. A path that ends in a slash is a folder.
type Folder map[string][]byte

// Needs says which JVMs can perform a scenario's export.
func Needs(s *scenario.Scenario) string {
	if s.Release() == 8 {
		return "Java 8"
	}
	return "Java 11 or later"
}

// Build exports a valid scenario. The files are those that the guest would have, and the library holds the driver.
func Build(s *scenario.Scenario, files *guestos.FS, lib *library.Library) (Folder, error) {
	folder, moved, err := gather(s, files)
	if err != nil {
		return nil, err
	}
	if lib.Release() != s.Release() {
		return nil, fmt.Errorf("the scenario is for Java %d, and the library is of Java %d", s.Release(), lib.Release())
	}
	folder[readMeName] = fmt.Appendf(nil, readMe, Needs(s))
	jar, err := driverClasses(lib)
	if err != nil {
		return nil, err
	}
	var steps []string
	for _, step := range s.Steps {
		steps = append(steps, step.On(s.Release()).Describe())
	}
	systemLoader := ""
	if l := s.SystemLoader(); l != nil {
		systemLoader = l.Class
	}
	jar[classpath.ManifestName] = []byte(manifest)
	jar["loaderlab/launch"] = encodeList([]string{moved.ClassPath(), systemLoader})
	jar["loaderlab/boot"] = encodeList(moved.PathOf(trace.Bootstrap))
	jar["loaderlab/extensions"] = encodeList(moved.PathOf(trace.Platform))
	jar["loaderlab/properties"] = encodeList(s.PropertyOptions())
	jar["loaderlab/plan"] = encodeList(moved.DriverArgs())
	jar["loaderlab/steps"] = encodeList(steps)
	jar[inventoryName] = inventory(folder)
	folder[JarName], err = archive.Zip(jar)
	return folder, err
}

func driverClasses(lib *library.Library) (Folder, error) {
	classes := Folder{}
	for _, file := range lib.Files() {
		if name, isDriver := strings.CutPrefix(file.Name, driverFolder); isDriver && !strings.HasPrefix(name, "loaderlab/WarmUp") {
			data, err := io.ReadAll(io.NewSectionReader(file.Content, 0, file.Size))
			if err != nil {
				return nil, err
			}
			classes[name] = data
		}
	}
	if classes["loaderlab/Exported.class"] == nil {
		return nil, errors.New("the class library is older than this program: build both again")
	}
	return classes, nil
}

// encodeList writes what Exported.java reads: a count, then each word's length and UTF-8.
func encodeList(words []string) []byte {
	data := binary.BigEndian.AppendUint32(nil, uint32(len(words)))
	for _, word := range words {
		data = append(binary.BigEndian.AppendUint32(data, uint32(len(word))), word...)
	}
	return data
}

// Paths returns the folder's paths in order, so each comes after the folders around it.
func (f Folder) Paths() []string { return slices.Sorted(maps.Keys(f)) }
