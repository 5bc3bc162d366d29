package trace

import "strings"

// Printable drops the sequences with which programs colour a terminal and move its cursor.
func Printable(text string) string {
	const introducer = "\x1b["
	kept, rest, found := strings.Cut(text, introducer)
	if !found {
		return text
	}
	pieces := []string{kept}
	for piece := range strings.SplitSeq(rest, introducer) {
		if piece = strings.TrimLeft(piece, "0123456789;:?"); piece != "" && piece[0] >= '@' && piece[0] <= '~' {
			piece = piece[1:]
		}
		pieces = append(pieces, piece)
	}
	return strings.Join(pieces, "")
}
