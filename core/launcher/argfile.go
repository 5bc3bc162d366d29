package launcher

import "strings"

// arguments hands out a command line, expanding each @file when it is reached. The program's own
// arguments are therefore never expanded.
type arguments struct {
	expanded []string // what is left of the current file; these are never expanded again
	given    []string
	readFile func(string) ([]byte, error)
	disabled bool
	files    []string // those that were reached
}

// next returns false at the end of the command line.
func (a *arguments) next() (arg string, ok bool, err error) {
	for len(a.expanded) == 0 {
		if len(a.given) == 0 {
			return "", false, nil
		}
		arg, a.given = a.given[0], a.given[1:]
		name, isFile := strings.CutPrefix(arg, "@")
		switch {
		case !isFile || name == "" || a.disabled:
			return arg, true, nil
		case name[0] == '@':
			return name, true, nil
		}
		a.files = append(a.files, name)
		text, err := a.readFile(name)
		if err != nil {
			return "", false, Error("Error: could not open `" + name + "'")
		}
		a.expanded = splitArgFile(strings.TrimPrefix(string(text), "\uFEFF"))
	}
	arg, a.expanded = a.expanded[0], a.expanded[1:]
	return arg, true, nil
}

func (a *arguments) rest() []string { return append(a.expanded, a.given...) }

const whitespace = " \t\f\r\n"

// splitArgFile follows "java Command-Line Argument Files" in the java manual.
func splitArgFile(text string) []string {
	var args []string
	for {
		if text = strings.TrimLeft(text, whitespace); text == "" {
			return args
		}
		arg, rest := cutArgument(text)
		if text = rest; strings.HasPrefix(rest, "#") {
			// A comment takes the word that it touches with it.
			text = strings.TrimLeftFunc(rest, func(r rune) bool { return r != '\n' && r != '\r' })
		} else {
			args = append(args, arg)
		}
	}
}

// cutArgument reads up to white space or a comment. Quotes hide both, but end with their line.
func cutArgument(text string) (arg, rest string) {
	var word []byte
	var quote byte
	for text != "" {
		c := text[0]
		if c == '\n' || c == '\r' || quote == 0 && strings.IndexByte(whitespace+"#", c) >= 0 {
			break
		}
		text = text[1:]
		switch {
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0 && c == '\\' && text != "":
			word, text = unescape(word, text)
		default:
			word = append(word, c)
		}
	}
	return string(word), text
}

// unescape appends what the text after a backslash stands for.
func unescape(word []byte, text string) ([]byte, string) {
	c := text[0]
	if c == '\n' || c == '\r' {
		return word, strings.TrimLeft(text, whitespace)
	}
	if i := strings.IndexByte("nrtf", c); i >= 0 {
		c = "\n\r\t\f"[i]
	}
	return append(word, c), text[1:]
}
