package deploy

import (
	"slices"
	"strings"
	"unicode"
)

// isForWindows goes by what only Windows writes: a drive, java.exe, cmd's and PowerShell's line ends, or backslashes within names.
func isForWindows(text string) bool {
	if slices.ContainsFunc([]string{`:\`, "java.exe", "javaw", " ^\n", " `\n"}, func(sign string) bool { return strings.Contains(text, sign) }) {
		return true
	}
	for _, after := range strings.Split(text, `\`)[1:] {
		if after != "" && (unicode.IsLetter(rune(after[0])) || after[0] == '*') && strings.Contains(text, ";") {
			return true
		}
	}
	return strings.Contains(text, `.\`)
}

// shellWords splits the first command of a text as a shell would, but leaves variables and wildcards as they are.
func shellWords(text string, windows bool) (words []string) {
	var word []byte
	var quote byte
	begun := false
	end := func() {
		if begun {
			words = append(words, string(word))
		}
		word, begun = nil, false
	}
	escapes := `\`
	if windows {
		escapes = "^`"
	}
	for at := 0; at < len(text); at++ {
		c, rest := text[at], text[at+1:]
		escaping := strings.IndexByte(escapes, c) >= 0 && quote != '\''
		switch next := strings.TrimLeft(rest, " \t"); {
		case escaping && strings.HasPrefix(next, "\n"):
			at = len(text) - len(next)
		case escaping && rest != "" && (quote == 0 || !windows && strings.IndexByte(`"\$`, rest[0]) >= 0):
			word, begun, at = append(word, rest[0]), true, at+1
		case quote == 0 && (c == '"' || c == '\'' && (!windows || !begun)):
			quote, begun = c, true
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			word = append(word, c)
		case c == '\n':
			end()
			return words
		case c == ' ' || c == '\t' || c == ';' && (next != rest || rest == "" || rest[0] == '\n'):
			if end(); c == ';' && !windows {
				words = append(words, ";")
			}
		default:
			word, begun = append(word, c), true
		}
	}
	end()
	return words
}

// endsCommand reports whether a word starts a redirection, a pipe or another command.
func endsCommand(word string) bool {
	return word == ";" || strings.IndexAny(strings.TrimLeft(word, "12"), "<>|&") == 0
}
