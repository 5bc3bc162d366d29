package stacktrace

import (
	"strings"
	"unicode/utf8"

	"loaderlab/core/trace"
)

// clean undoes what logs, terminals and web pages do to text.
func clean(text string) string {
	if strings.Contains(text, `\n`) || strings.Contains(text, "#012") { // JSON, and syslog
		text = strings.NewReplacer(`\r`, "", `\n`, "\n", `\t`, "\t", `\"`, `"`, `\/`, "/", `\u001b`, "\x1b", `\u001B`, "\x1b",
			`\u003c`, "<", `\u003e`, ">", `\u0027`, "'", "#012", "\n", "#011", "\t").Replace(text)
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "",
		"‘", "'", "’", "'", "“", `"`, "”", `"`, "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&#39;", "'").Replace(text)
	return unwrap(trace.Printable(text))
}

// unwrap joins the lines that a terminal has cut at its last column, often within a name.
// Many lines then have just that width, whereas wrapping between words leaves a ragged edge.
func unwrap(text string) string {
	const narrowest, edge = 60, 8
	lines, widths, widest := strings.Split(text, "\n"), map[int]int{}, 0
	for _, line := range lines {
		width := utf8.RuneCountInString(line)
		widths[width]++
		widest = max(widest, width)
	}
	ragged := 0
	for width := widest - edge; width < widest; width++ {
		ragged += widths[width]
	}
	if usual := widest == 80 || widest == 120; widest < narrowest || widths[widest] < ragged || widths[widest] < 2 && !usual {
		return text
	}
	var joined strings.Builder
	for i, line := range lines {
		joined.WriteString(line)
		if utf8.RuneCountInString(line) < widest || i+1 == len(lines) || beginsAnew(line, lines[i+1]) {
			joined.WriteByte('\n')
		}
	}
	return joined.String()
}

// beginsAnew tells a line of its own from the rest of the one before.
func beginsAnew(before, line string) bool {
	words := strings.TrimSpace(line)
	return strings.HasPrefix(words, "at ") || strings.HasPrefix(words, "Caused by") || strings.HasPrefix(words, "... ") ||
		len(withoutPrefix(line, before)) < len(line)-len("Caus")
}

// withoutPrefix drops the words with which a line begins as another does, but for their digits: a log's time, level and source.
func withoutPrefix(line, other string) string {
	cut := 0
	for i := 0; i < min(len(line), len(other)) && (line[i] == other[i] || isDigit(line[i]) && isDigit(other[i])); i++ {
		if line[i] == ' ' || line[i] == '\t' {
			cut = i + 1
		}
	}
	return line[cut:]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
