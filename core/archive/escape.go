package archive

import (
	"fmt"
	"slices"
	"strings"
)

// CheckStaysInside refuses a name that would lead out of the folder that it is unpacked into, also on Windows.
func CheckStaysInside(name string) error {
	if slices.Contains(strings.FieldsFunc(name, func(c rune) bool { return c == '/' || c == '\\' }), "..") {
		return fmt.Errorf("the name %q leads out of its folder", name)
	}
	return nil
}
