package state

import (
	"strings"
	"unicode/utf8"
)

// The limits on the output that the console keeps. Like a terminal, it drops the oldest.
const (
	MaxConsoleLines = 5000
	MaxConsoleBytes = 512 << 10

	blockLines = 100
	blockBytes = 8 << 10
)

// Console is the program's output.
type Console struct {
	Blocks  []Block
	Dropped int // how many blocks came before these

	lines, bytes int
}

// Block is a stretch of output. A full one never changes, so the page need not lay it out again.
type Block struct {
	Spans        []Span
	Lines, bytes int
}

// Span is text from one stream.
type Span struct {
	Text   string
	Stderr bool
}

// Write adds output.
func (c *Console) Write(text string, stderr bool) {
	for text != "" {
		block := c.openBlock()
		piece := text[:block.room(text)]
		text = text[len(piece):]
		if n := len(block.Spans); n > 0 && block.Spans[n-1].Stderr == stderr {
			block.Spans[n-1].Text += piece
		} else {
			block.Spans = append(block.Spans, Span{strings.Clone(piece), stderr})
		}
		lines := strings.Count(piece, "\n")
		block.Lines, block.bytes = block.Lines+lines, block.bytes+len(piece)
		c.lines, c.bytes = c.lines+lines, c.bytes+len(piece)
	}
	for c.lines > MaxConsoleLines || c.bytes > MaxConsoleBytes {
		c.lines, c.bytes = c.lines-c.Blocks[0].Lines, c.bytes-c.Blocks[0].bytes
		c.Blocks, c.Dropped = c.Blocks[1:], c.Dropped+1
	}
}

func (c *Console) openBlock() *Block {
	if n := len(c.Blocks); n == 0 || c.Blocks[n-1].full() {
		c.Blocks = append(c.Blocks, Block{})
	}
	return &c.Blocks[len(c.Blocks)-1]
}

// full lets a block end only where a line does, unless the line is very long.
func (b *Block) full() bool {
	endsLine := strings.HasSuffix(b.Spans[len(b.Spans)-1].Text, "\n")
	return b.Lines >= blockLines || b.bytes >= blockBytes && endsLine || b.bytes >= 4*blockBytes
}

// room returns how much of text goes into the block next.
func (b *Block) room(text string) int {
	size, lines := 0, b.Lines
	for line := range strings.Lines(text) {
		size, lines = size+len(line), lines+1
		if lines >= blockLines || b.bytes+size >= blockBytes {
			break
		}
	}
	if size > 4*blockBytes {
		for size = 4 * blockBytes; size > 1 && !utf8.RuneStart(text[size]); {
			size--
		}
	}
	return size
}
