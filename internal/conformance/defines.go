package conformance

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"loaderlab/core/trace"
)

// A case may have one of these recordings of the program's own classes. The first has them in the order in
// which HotSpot defined them. The second is for a program whose threads or reflection make that vary.
const (
	definesSection = "defines"
	sortedSection  = "defines.sorted"
)

// RecordDefines stores what HotSpot's -Xlog:class+load says, in whichever of the sections the case has.
func (c *Case) RecordDefines(built, log string) error {
	for _, section := range []string{definesSection, sortedSection} {
		if c.index(section) < 0 {
			continue
		}
		jars, err := c.jarsLine(built)
		if err != nil {
			return err
		}
		return c.Record(section, jars+list(section, definesInLog(log)))
	}
	return nil
}

// Defines returns HotSpot's definitions and those in a trace file, a name to a line.
// Both are empty if the case has no recording, or was built with other versions of its jars.
func (c *Case) Defines(built, traceLines string) (want, got string, err error) {
	jars, err := c.jarsLine(built)
	for _, section := range []string{definesSection, sortedSection} {
		text, recorded := c.Section(section)
		if want, sameJars := strings.CutPrefix(text, jars); recorded && sameJars && err == nil {
			names, err := definesInTrace(traceLines, strings.Fields(want))
			return want, list(section, names), err
		}
	}
	return "", "", err
}

// Proxies are numbered in the order of their creation, and Byte Buddy's subclasses at random.
var unsteadyName = regexp.MustCompile(`\$Proxy|\$ByteBuddy\$|\$auxiliary\$`)

func list(section string, names []string) string {
	if section == sortedSection {
		names = sorted(slices.DeleteFunc(names, unsteadyName.MatchString))
	}
	return Normalize(strings.Join(names, "\n"), "/lab")
}

var loadLine = regexp.MustCompile(`(?m)^\[.*\] (\S+) source: (.*)$`)

func definesInLog(log string) []string {
	var names []string
	for _, match := range loadLine.FindAllStringSubmatch(log, -1) {
		name, source := match[1], match[2]
		spun := strings.Contains(name, "/0x") && strings.Contains(name, "$$")
		ofJDK := strings.HasPrefix(source, "jrt:") || strings.HasPrefix(source, "shared objects file") || strings.HasPrefix(name, "java.")
		if !spun && !ofJDK {
			names = append(names, name)
		}
	}
	return names
}

// HotSpot logs a class once it is parsed, even if its loader then turns out to know another of that name.
var refusedDefinition = regexp.MustCompile(`(?:attempted duplicate [a-z ]+ definition for|wants to load [a-z ]+) (\S+)\. `)

// definesInTrace returns the program's own classes from a trace file, for comparing with those that HotSpot defined.
//
// HotSpot verifies and reflects on a class's methods in the order of their names' addresses, which malloc chooses.
// So the classes that one such pass loads are put into HotSpot's order, provided that they are the same classes.
func definesInTrace(lines string, wanted []string) ([]string, error) {
	var names []string
	var pass *trace.Event
	passStart := 0
	endPass := func() {
		if end := len(names); end <= len(wanted) && slices.Equal(sorted(names[passStart:]), sorted(wanted[passStart:end])) {
			copy(names[passStart:], wanted[passStart:end])
		}
		passStart = len(names)
	}
	var log trace.Log
	for line := range strings.Lines(lines) {
		var e trace.Event
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			return nil, err
		}
		log.Append(e)
		if refused := refusedDefinition.FindStringSubmatch(e.Message); refused != nil && e.Kind == trace.Error {
			e.Class = refused[1]
		} else if e.Kind != trace.Define || e.JDK {
			continue
		}
		next := passOf(&log, e.Thread)
		if next == nil || pass == nil || next.By != pass.By {
			endPass()
		}
		pass, names = next, append(names, hiddenAddress.ReplaceAllString(e.Class, "/0xADDR"))
	}
	endPass()
	return names, nil
}

func sorted(names []string) []string { return slices.Sorted(slices.Values(names)) }

// passOf returns the outermost open request that a pass over a class's methods has made, or nil.
func passOf(log *trace.Log, thread string) *trace.Event {
	for _, at := range log.At(log.Len()).Open(thread) {
		if e := log.Event(at); e.Why == trace.Verification || e.Why == trace.Reflection {
			return e
		}
	}
	return nil
}

// jarsLine names the versions of a built case's third-party jars, on which the order of definitions depends.
// It is empty for a case without any.
func (c *Case) jarsLine(built string) (string, error) {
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
