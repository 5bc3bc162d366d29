package launcher

import (
	"strings"

	"loaderlab/core/guestos"
)

// WildcardFolder returns "lib/" for the class path entry "lib/*", and false for one without a wildcard.
func WildcardFolder(entry string) (string, bool) {
	return strings.TrimSuffix(entry, "*"), entry == "*" || strings.HasSuffix(entry, "/*")
}

// MatchesWildcard reports whether a wildcard stands for the file of this name.
func MatchesWildcard(name string) bool {
	return (strings.HasSuffix(name, ".jar") || strings.HasSuffix(name, ".JAR")) && !strings.Contains(name, ":")
}

// expandWildcards lists each wildcard's jars by name. One that matches nothing stays as it is.
func expandWildcards(classPath string, files *guestos.FS) string {
	entries := strings.Split(classPath, ":")
	for i, entry := range entries {
		folder, ok := WildcardFolder(entry)
		if !ok {
			continue
		}
		if _, err := files.Stat(entry); err == nil {
			continue // a file that is really called "*"
		}
		names, _ := files.ReadDir(folder + ".") // java takes an unreadable folder for an empty one
		var jars []string
		for _, name := range names {
			if MatchesWildcard(name) {
				jars = append(jars, folder+name)
			}
		}
		if jars != nil {
			entries[i] = strings.Join(jars, ":")
		}
	}
	return strings.Join(entries, ":")
}
