package protocol

import (
	"io"
	"strconv"
	"strings"
)

const (
	// BlockSize is the unit in which a lent jar is read.
	BlockSize = 128 << 10
	// blocksPerGeneration bounds a Borrower, which holds two generations.
	blocksPerGeneration = 128
)

// Loan is a jar that the worker reads a block at a time, since a second copy of all jars would not fit in a tab.
type Loan struct {
	Group string `json:"group"`
	Path  string `json:"path"`
	Size  int64  `json:"size"`
}

// Supply returns a Job's Supply for some groups of files. A block is asked for as a group of its own, named "group@index".
func Supply(groups map[string]map[string][]byte) func(name string) map[string][]byte {
	return func(name string) map[string][]byte {
		group, block, isBlock := strings.Cut(name, "@")
		if !isBlock {
			return groups[group]
		}
		index, _ := strconv.Atoi(block) // a Borrower has written it
		files := map[string][]byte{}
		for path, data := range groups[group] {
			files[path] = data[index*BlockSize : min(len(data), (index+1)*BlockSize)]
		}
		return files
	}
}

// Borrower is the worker's side of loans. It keeps the blocks that were used last.
type Borrower struct {
	// Fetch asks for what Supply gives.
	Fetch func(name string) (map[string][]byte, error)

	young, old map[block][]byte
}

type block struct {
	group string
	index int64
}

// Open returns the content of a lent jar.
func (b *Borrower) Open(loan Loan) io.ReaderAt { return borrowed{b, loan} }

func (b *Borrower) read(loan Loan, index int64) ([]byte, error) {
	key := block{loan.Group, index}
	if data := b.young[key]; data != nil {
		return data, nil
	}
	data := b.old[key]
	if data == nil {
		files, err := b.Fetch(loan.Group + "@" + strconv.FormatInt(index, 10))
		if err != nil {
			return nil, err
		}
		data = files[loan.Path]
	}
	if b.young == nil || len(b.young) == blocksPerGeneration {
		b.old, b.young = b.young, map[block][]byte{}
	}
	b.young[key] = data
	return data, nil
}

type borrowed struct {
	*Borrower
	loan Loan
}

func (b borrowed) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at >= b.loan.Size {
			return n, io.EOF
		}
		data, err := b.read(b.loan, at/BlockSize)
		if err != nil {
			return n, err
		}
		n += copy(p[n:], data[at%BlockSize:])
	}
	return n, nil
}
