package guestos

import (
	"errors"
	"io"
)

// A device is a file in /dev. The process that opens it supplies what it reads and writes.
type device uint8

const (
	devNull device = iota + 1
	devZero
	devRandom
	devURandom
	devStdin
	devStdout
	devStderr
)

var deviceNames = [...]string{
	devNull: "null", devZero: "zero", devRandom: "random", devURandom: "urandom",
	devStdin: "stdin", devStdout: "stdout", devStderr: "stderr",
}

func (f *FS) newDevice(d device) *node {
	mode := TypeDevice | 0o666
	if d >= devStdin {
		mode = TypePipe | 0o600
	}
	n := f.newNode(mode)
	n.device = d
	return n
}

func (p *Process) readDevice(d device, b []byte) (int, error) {
	switch d {
	case devZero:
		clear(b)
		return len(b), nil
	case devRandom, devURandom:
		return p.random.Read(b)
	case devStdin:
		if p.job.Stdin == nil {
			return 0, nil
		}
		count, err := io.ReadAtLeast(p.job.Stdin, b, 1)
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return count, err
	default:
		return 0, nil
	}
}

func (p *Process) writeDevice(d device, b []byte) (int, error) {
	var w io.Writer
	switch d {
	case devStdout:
		w = p.job.Stdout
	case devStderr:
		w = p.job.Stderr
	default:
	}
	if w != nil {
		if _, err := w.Write(b); err != nil {
			return 0, EPIPE
		}
	}
	return len(b), nil
}
