package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// PropertyOptions returns the system properties as the java launcher takes them, in the order of their names.
func (s *Scenario) PropertyOptions() (options []string) {
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		options = append(options, "-D"+name+"="+s.Properties[name])
	}
	return options
}

// CheckProperties refuses what no command line can carry, and what would contradict the loaders.
func (s *Scenario) CheckProperties() error {
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		switch {
		case name == "" || strings.Contains(name, "="):
			return fmt.Errorf("%q cannot be a property's name", name)
		case strings.ContainsRune(name+s.Properties[name], 0):
			return fmt.Errorf("%q holds a NUL character", name)
		case name == "java.class.path":
			return fmt.Errorf("%s is set by the path of app", name)
		case name == "java.system.class.loader":
			return fmt.Errorf("%s is set by making a loader the system loader", name)
		case strings.HasPrefix(name, "jdk.module."):
			return fmt.Errorf("%s is set by the JVM itself", name)
		}
	}
	return nil
}
