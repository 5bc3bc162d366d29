package source

import (
	"errors"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text reads a source file: UTF-8, with or without a byte-order mark, with any line ends.
func Text(data []byte) (string, error) {
	if !utf8.Valid(data) || strings.ContainsRune(string(data), 0) {
		return "", errors.New("not UTF-8 text: save it as UTF-8")
	}
	return Tidy(string(data)), nil
}

// Tidy drops a byte-order mark, and ends each line as the editor does.
func Tidy(text string) string { return lineEnds.Replace(strings.TrimPrefix(text, "\uFEFF")) }

// utf16Len measures text as Java and JavaScript do.
func utf16Len(text string) int { return len(utf16.Encode([]rune(text))) }

// place returns the line and column, counted from 1, of an offset in UTF-16 units.
func place(text string, offset int) (line, column int) {
	line, column = 1, 1
	for _, c := range text {
		if offset -= utf16.RuneLen(c); offset < 0 {
			break
		}
		if column += utf16.RuneLen(c); c == '\n' {
			line, column = line+1, 1
		}
	}
	return line, column
}
