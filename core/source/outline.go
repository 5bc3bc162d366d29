package source

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Outline is what can be told of a Java file without the compiler.
type Outline struct {
	Package string
	Module  string   // if it declares one
	Types   []string // its top-level types, a public one first
	// Compact is set if it has methods outside any class, and so is itself a class named after its file.
	Compact bool
	// Main is the top-level type that declares a main method, or "".
	Main string
	// Strings are its string literals, as written.
	Strings []string

	importsAt int             // the byte after which imports would go, or -1 if it has some
	words     map[string]bool // every identifier in it, and the classes that it gives to forName
}

// IsJava tells a source file from a resource.
func IsJava(name string) bool { return strings.EqualFold(path.Ext(name), ".java") }

// Scan outlines a file. It takes any text, finished or not.
func Scan(name, text string) Outline {
	o := Outline{words: map[string]bool{}}
	var statement []string // the tokens so far of a top-level declaration, without its annotations' arguments
	var earlier, previous, current string
	braces, parentheses := 0, 0
	for end, token := range tokens(text) {
		if isIdentifier(token) {
			o.words[token] = true
		} else if token[0] == '"' {
			literal := strings.Trim(token, `"`)
			if o.Strings = append(o.Strings, literal); earlier == "forName" && strings.HasPrefix(text[end:], ")") {
				o.words[simpleName(literal)] = true
			}
		}
		switch {
		case token == "(":
			if parentheses++; braces+parentheses == 1 && !slices.Contains(statement, "record") && !endsInAnnotation(statement) {
				o.Compact = true
			}
		case token == ")":
			parentheses = max(0, parentheses-1)
		case parentheses > 0:
		case token == "{":
			if braces++; braces == 1 {
				current, statement = o.declare(statement), nil
			}
		case token == "}":
			braces = max(0, braces-1)
		case token == "main" && previous == "void" && braces <= 1 && o.Main == "":
			o.Main = cmp.Or(current, token)
		case braces > 0:
		case token == ";":
			o.head(statement, end)
			statement = nil
		default:
			statement = append(statement, token)
		}
		earlier, previous = previous, token
	}
	if o.Compact {
		o.Types = []string{identifierOr(strings.TrimSuffix(path.Base(name), path.Ext(name)), "Main")}
		if o.Main != "" {
			o.Main = o.Types[0]
		}
	}
	return o
}

func endsInAnnotation(statement []string) bool {
	name := len(statement) - 1
	for name >= 2 && statement[name-1] == "." {
		name -= 2
	}
	return name >= 1 && statement[name-1] == "@"
}

// head notes a package or import declaration.
func (o *Outline) head(statement []string, end int) {
	if i := slices.Index(statement, "package"); i >= 0 {
		o.Package, o.importsAt = strings.Join(statement[i+1:], ""), end
	} else if slices.Contains(statement, "import") {
		o.importsAt = -1
	}
}

// declare notes the type or module whose body is opening, and returns the type's name.
func (o *Outline) declare(statement []string) string {
	for i, word := range statement[:max(0, len(statement)-1)] {
		switch name := statement[i+1]; {
		case !isIdentifier(name) || i > 0 && statement[i-1] == ".":
		case word == "module":
			o.Module = strings.Join(statement[i+1:], "")
			return ""
		case isTypeKeyword(word):
			if o.Types = append(o.Types, name); slices.Contains(statement[:i], "public") {
				o.Types = append([]string{name}, o.Types[:len(o.Types)-1]...)
			}
			return name
		}
	}
	return ""
}

// Qualified returns the binary name of one of its types.
func (o *Outline) Qualified(name string) string {
	return strings.TrimPrefix(o.Package+"."+name, ".")
}

// FileName returns what the file should be called. Its given name counts only where that is as good as any.
func (o *Outline) FileName(given string) string {
	stem := strings.TrimSuffix(path.Base(given), path.Ext(given))
	switch {
	case o.Module != "":
		stem = "module-info"
	case len(o.Types) > 0 && !slices.Contains(o.Types, stem):
		stem = o.Types[0]
	}
	return stem + ".java"
}

// Path returns where the file belongs in a tree of sources.
func (o *Outline) Path(given string) string {
	return path.Join(strings.ReplaceAll(o.Package, ".", "/"), o.FileName(given))
}

// mentions reports whether the file may refer to what another declares.
func (o *Outline) mentions(other *Outline) bool {
	if o.Module != "" && other.Module != "" {
		return o.words[simpleName(other.Module)]
	}
	return slices.ContainsFunc(other.Types, func(name string) bool { return o.words[name] })
}

// MayUse reports whether the file may refer to a class.
func (o *Outline) MayUse(class string) bool { return o.words[simpleName(class)] }

func simpleName(name string) string { return name[strings.LastIndex(name, ".")+1:] }

func isLetter(c rune) bool {
	if c < utf8.RuneSelf { // the tables are too slow for a long file at every keystroke
		return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '$'
	}
	return unicode.In(c, unicode.L, unicode.Nd, unicode.Nl, unicode.Mn, unicode.Mc, unicode.Sc)
}

func isIdentifier(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return isLetter(first) && !unicode.IsDigit(first)
}

func identifierOr(name, otherwise string) string {
	if isIdentifier(name) && strings.TrimFunc(name, isLetter) == "" {
		return name
	}
	return otherwise
}

// tokens yields a text's words, literals and signs, each with the offset of its end, and leaves out comments and space.
func tokens(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(text); {
			size, counts := nextToken(text[start:])
			if start += size; counts && !yield(start, text[start-size:start]) {
				return
			}
		}
	}
}

func nextToken(rest string) (size int, counts bool) {
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case strings.HasPrefix(rest, "//"):
		return through(rest, 2, "\n"), false
	case strings.HasPrefix(rest, "/*"):
		return through(rest, 2, "*/"), false
	case strings.HasPrefix(rest, `"""`):
		return literal(rest, `"""`), true
	case first == '"' || first == '\'':
		return literal(rest, string(first)), true
	case isLetter(first):
		return len(rest) - len(strings.TrimLeftFunc(rest, isLetter)), true
	}
	return size, !unicode.IsSpace(first) && (first < utf8.RuneSelf || !unicode.Is(unicode.Cf, first))
}

func through(rest string, from int, end string) int {
	if i := strings.Index(rest[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(rest)
}

// literal returns the size of a literal. One that is left open ends with its line, unless it is a text block.
func literal(rest, quote string) int {
	for i := len(quote); i < len(rest); i++ {
		switch {
		case rest[i] == '\\':
			i++
		case strings.HasPrefix(rest[i:], quote):
			return i + len(quote)
		case rest[i] == '\n' && len(quote) == 1:
			return i
		}
	}
	return len(rest)
}

// plainSpaces replaces the no-break and invisible spaces of a web page, which javac refuses, except in literals.
func plainSpaces(text string) string {
	var plain strings.Builder
	for rest := text; rest != ""; {
		size, counts := nextToken(rest)
		if first, _ := utf8.DecodeRuneInString(rest); !counts && first >= utf8.RuneSelf {
			plain.WriteByte(' ')
		} else {
			plain.WriteString(rest[:size])
		}
		rest = rest[size:]
	}
	return plain.String()
}

// DeclarationLine returns the line on which a text declares a type, or 0.
func DeclarationLine(text, name string) int {
	previous := ""
	for end, token := range tokens(text) {
		if token == name && isTypeKeyword(previous) {
			return 1 + strings.Count(text[:end], "\n")
		}
		previous = token
	}
	return 0
}

func isTypeKeyword(word string) bool {
	return word == "class" || word == "interface" || word == "enum" || word == "record"
}
