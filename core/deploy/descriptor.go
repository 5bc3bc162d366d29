package deploy

import (
	"slices"
	"strings"
	"unicode"
)

// This file reads the little that is needed of hosts' descriptors. Full parsers would add much to the page's download.

// elementTexts returns the text of each XML element of some names, whatever its prefix. An empty element gives "".
func elementTexts(xml string, names ...string) (texts []string) {
	xml = strings.NewReplacer("<![CDATA[", "", "]]>", "").Replace(xml)
	for {
		var found bool
		if _, xml, found = strings.Cut(xml, "<"); !found {
			return texts
		}
		if strings.HasPrefix(xml, "!--") {
			_, xml, _ = strings.Cut(xml, "-->")
			continue
		}
		var tag string
		tag, xml, _ = strings.Cut(xml, ">")
		name := strings.TrimSuffix(tag, "/")
		if end := strings.IndexFunc(name, unicode.IsSpace); end >= 0 {
			name = name[:end]
		}
		if !strings.HasPrefix(name, "/") && slices.Contains(names, name[strings.IndexByte(name, ':')+1:]) {
			text, _, _ := strings.Cut(xml, "<")
			texts = append(texts, strings.TrimSpace(text))
		}
	}
}

// keyValues returns the values of some top-level keys of a YAML file or a manifest.
func keyValues(text string, keys ...string) (values []string) {
	for _, line := range lines(text) {
		if key, value, _ := strings.Cut(line, ":"); slices.Contains(keys, key) {
			values = append(values, strings.Trim(value, " \t\"'"))
		}
	}
	return values
}

// lines returns the lines of a file without their comments.
func lines(text string) (kept []string) {
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		line, _, _ = strings.Cut(line, "#")
		kept = append(kept, strings.TrimRightFunc(line, unicode.IsSpace))
	}
	return kept
}

// isClassName tells a binary name from a placeholder, a path or prose.
func isClassName(name string) bool {
	return !slices.Contains(strings.Split(name, "."), "") &&
		!strings.ContainsFunc(name, func(c rune) bool {
			return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("._$", c)
		})
}
