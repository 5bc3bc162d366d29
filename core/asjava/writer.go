package asjava

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	width  = 64
	indent = "    "
	// gap is a space at which a line may break, and joint such a place with no space. Literals have neither.
	gap   = "\v"
	joint = "\f"
)

// writer lays out Java, indenting by its braces.
type writer struct {
	text    strings.Builder
	depth   int
	imports []string
}

func (w *writer) use(classes ...string) { w.imports = append(w.imports, classes...) }

func (w *writer) lines(lines ...string) {
	for _, line := range lines {
		if strings.HasPrefix(line, "}") {
			w.depth--
		}
		if line != "" {
			w.wrap(line)
		}
		w.text.WriteByte('\n')
		if strings.HasSuffix(line, "{") {
			w.depth++
		}
	}
}

func (w *writer) wrap(line string) {
	margin := strings.Repeat(indent, w.depth)
	pieces := strings.Split(strings.ReplaceAll(line, gap, joint+" "), joint)
	row := margin + pieces[0]
	for _, piece := range pieces[1:] {
		if utf8.RuneCountInString(row+piece) > width {
			w.text.WriteString(row + "\n")
			row, piece = margin+indent+indent, strings.TrimPrefix(piece, " ")
		}
		row += piece
	}
	w.text.WriteString(row)
}

// when writes a body under a condition, which is empty if it always holds.
func (w *writer) when(condition string, body ...string) {
	if condition != "" {
		body = slices.Concat([]string{"if (" + condition + ") {"}, body, []string{"}"})
	}
	w.lines(body...)
}

// file returns the imports and all that has been written.
func (w *writer) file() string {
	slices.Sort(w.imports)
	return "import " + strings.Join(slices.Compact(w.imports), ";\nimport ") + ";\n\n" + w.text.String()
}

// literal quotes any text for Java.
func literal(text string) string {
	quoted := []byte{'"'}
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted = append(quoted, '\\', byte(r))
		case r < ' ': // JLS 3.3: a Unicode escape of a line end would end the line
			quoted = fmt.Appendf(quoted, `\%03o`, r)
		case unicode.IsPrint(r):
			quoted = utf8.AppendRune(quoted, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				quoted = fmt.Appendf(quoted, `\u%04x`, unit)
			}
		}
	}
	return string(append(quoted, '"'))
}
