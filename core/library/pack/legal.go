package pack

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"
)

// LegalName is the file of a pack that holds the JDK's licences and the address of its source.
const LegalName = "LICENSES.txt"

// upstream serves for builds whose release file names no repository.
const upstream = "https://github.com/openjdk/jdk%du"

// LegalText returns the text of LegalName for a JDK and the properties of its release file.
func LegalText(home fs.FS, release map[string]string) ([]byte, error) {
	feature, pattern := 25, "legal/*/*"
	if strings.HasPrefix(release["JAVA_VERSION"], "1.8.") {
		feature, pattern = 8, "jre/[A-Z]*"
	}
	text := fmt.Appendf(nil, "This folder holds the class library of OpenJDK %s, unmodified.\n"+
		"Its source is at %s (revision %s).\nIts licences and notices follow.\n",
		cmp.Or(release["JAVA_RUNTIME_VERSION"], release["JAVA_VERSION"]),
		cmp.Or(release["SOURCE_REPO"], fmt.Sprintf(upstream, feature)), cmp.Or(release["SOURCE"], "not recorded"))
	names, err := fs.Glob(home, pattern)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("the JDK has no licence files at %s: %w", pattern, fs.ErrNotExist)
	}
	if _, err := fs.Stat(home, "NOTICE"); err == nil {
		names = append(names, "NOTICE")
	}
	seen := map[string]bool{} // every module repeats the main licence
	for _, name := range names {
		data, err := fs.ReadFile(home, name)
		if err != nil {
			return nil, err
		}
		if !seen[string(data)] {
			seen[string(data)] = true
			text = fmt.Appendf(text, "\n======== %s ========\n\n%s", name, data)
		}
	}
	return text, nil
}
