package natives

import (
	"strings"

	"loaderlab/core/heap"
)

func systemProps() methods {
	return methods{
		"platformProperties": platformProperties,
		"vmProperties": func(c call) (heap.Value, error) {
			var pairs []string
			for _, p := range c.host.Properties {
				pairs = append(pairs, p.Key, p.Value)
			}
			return c.NewStringArray(pairs).Value(), nil
		},
	}
}

// platformProperties describes the guest's machine, in the slots that the library's constants name.
func platformProperties(c call) (heap.Value, error) {
	raw := c.Boot.Loaded("jdk/internal/util/SystemProps$Raw")
	values := make([]heap.Ref, c.GetStatic(raw, "FIXED_LENGTH").Int())
	for _, p := range machineProperties() {
		values[c.GetStatic(raw, "_"+strings.ReplaceAll(p[0], ".", "_")+"_NDX").Int()] = c.NewString(p[1])
	}
	return c.NewArray(c.String, values...).Value(), nil
}

func machineProperties() [][2]string {
	return [][2]string{
		{"display.language", "en"}, {"format.language", "en"},
		{"file.separator", "/"}, {"path.separator", ":"}, {"line.separator", "\n"},
		{"native.encoding", "UTF-8"}, {"sun.jnu.encoding", "UTF-8"},
		{"os.name", "Linux"}, {"os.arch", "amd64"}, {"os.version", "6.1.0"},
		{"sun.arch.data.model", "64"}, {"sun.cpu.endian", "little"}, {"sun.io.unicode.encoding", "UnicodeLittle"},
		{"java.io.tmpdir", "/tmp"}, {"user.dir", "/lab"}, {"user.home", "/lab"}, {"user.name", "lab"},
	}
}
