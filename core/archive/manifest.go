package archive

import (
	"net/url"
	"path"
	"strings"

	"loaderlab/core/classfile"
)

// readManifest notes what a jar's manifest tells the launcher.
func (e *Entry) readManifest(manifest string) {
	attributes := mainAttributes(manifest)
	e.MainClass, e.ClassPath, e.Options = classfile.Dotted(attributes["main-class"]), nil, nil
	for reference := range strings.FieldsSeq(attributes["class-path"]) {
		if name, err := url.PathUnescape(reference); err == nil && !path.IsAbs(name) && !strings.Contains(name, ":") {
			e.ClassPath = append(e.ClassPath, path.Join(path.Dir(e.Name), name))
		}
	}
	for _, option := range []string{"add-exports", "add-opens"} {
		for modulePackage := range strings.FieldsSeq(attributes[option]) {
			if strings.Count(modulePackage, "/") == 1 { // the launcher passes over anything else
				e.Options = append(e.Options, "--"+option+"="+modulePackage+"=ALL-UNNAMED")
			}
		}
	}
	if attributes["enable-native-access"] == "ALL-UNNAMED" {
		e.Options = append(e.Options, "--enable-native-access=ALL-UNNAMED")
	}
}

// mainAttributes returns a manifest's main section, with the names in lower case.
func mainAttributes(manifest string) map[string]string {
	attributes := map[string]string{}
	unixLines := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(manifest)
	for line := range strings.Lines(strings.ReplaceAll(unixLines, "\n ", "")) {
		// The JDK ignores a last line that has no line end.
		if line == "\n" || !strings.HasSuffix(line, "\n") {
			break
		}
		name, value, _ := strings.Cut(line, ": ")
		attributes[strings.ToLower(name)] = strings.TrimSpace(value)
	}
	return attributes
}
