package conformance

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"loaderlab/core/trace"
)

// DefinesSection lists the program's own classes in the order in which HotSpot defined them.
const DefinesSection = "defines"

// RecordsDefines is false for the tests of the VM, which are not about the order of loading.
func (c *Case) RecordsDefines() bool { return filepath.Base(filepath.Dir(c.path)) != "vm" }

var loadLine = regexp.MustCompile(`(?m)^\[.*\] (\S+) source: (.*)$`)

// DefinesInLog returns the program's own classes from the output of -Xlog:class+load, a name to a line.
func DefinesInLog(log string) string {
	var names strings.Builder
	for _, match := range loadLine.FindAllStringSubmatch(log, -1) {
		name, source := match[1], match[2]
		spun := strings.Contains(name, "/0x") && strings.Contains(name, "$$")
		ofJDK := strings.HasPrefix(source, "jrt:") || strings.HasPrefix(source, "shared objects file") || strings.HasPrefix(name, "java.")
		if !spun && !ofJDK {
			names.WriteString(name + "\n")
		}
	}
	return Normalize(names.String(), "/lab")
}

// HotSpot logs a class once it is parsed, even if its loader then turns out to know another of that name.
var refusedDefinition = regexp.MustCompile(`(?:attempted duplicate [a-z ]+ definition for|wants to load [a-z ]+) (\S+)\. `)

// DefinesInTrace returns the same from a trace file.
func DefinesInTrace(lines string) (string, error) {
	var names strings.Builder
	for line := range strings.Lines(lines) {
		if !strings.Contains(line, `"event":"define"`) && !strings.Contains(line, `"event":"error"`) {
			continue
		}
		var e trace.Event
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			return "", err
		}
		if refused := refusedDefinition.FindStringSubmatch(e.Message); refused != nil {
			names.WriteString(refused[1] + "\n")
		} else if e.Kind == trace.Define && !e.JDK {
			names.WriteString(e.Class + "\n")
		}
	}
	return Normalize(names.String(), "/lab"), nil
}

// JarsLine names the versions of a built case's third-party jars, on which the order of definitions depends.
// It is empty for a case without any.
func (c *Case) JarsLine(built string) (string, error) {
	if len(c.jars) == 0 {
		return "", nil
	}
	digest := sha256.New()
	for _, jar := range c.jars {
		data, err := os.ReadFile(filepath.Join(built, "lib", filepath.Base(jar)))
		if err != nil {
			return "", err
		}
		digest.Write(data)
	}
	return fmt.Sprintf("# with jars %.8x\n", digest.Sum(nil)), nil
}
