package lab

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/flate"
)

const (
	// MaxLink is the most characters that a link's payload is written with. Longer links do not survive being sent.
	MaxLink = 32_000
	// roomyLink is the length up to which the classes of the sources go along, so that the reader needs no compiler.
	roomyLink = 8000
	// maxLinked bounds the bytes that a payload stands for.
	maxLinked = 16 << 20
)

// ErrTooLarge says that a lab has to travel as a file.
var ErrTooLarge = errors.New("too large for a link")

// Link returns the lab as text for the fragment of an address.
func (l *Lab) Link() (string, error) {
	payload, err := l.Payload(roomyLink)
	if !errors.Is(err, ErrTooLarge) {
		return payload, err
	}
	bare := *l
	bare.Scenario.Sources = slices.Clone(l.Scenario.Sources)
	for i, unit := range bare.Scenario.Sources {
		if unit.Compiled != nil {
			compiled := *unit.Compiled
			compiled.Key, compiled.Classes, compiled.Origins = "", nil, nil // what it was compiled against still counts
			bare.Scenario.Sources[i].Compiled = &compiled
		}
	}
	return bare.Payload(MaxLink)
}

// Payload is Link with all of the lab, and with a limit of the caller's.
func (l *Lab) Payload(limit int) (string, error) {
	const bestRatio = 30 // of text, which spares compressing large jars in vain
	size := 0
	for _, data := range l.Files {
		size += len(data)
	}
	if size > min(limit*bestRatio, maxLinked/2) {
		return "", ErrTooLarge
	}
	file, err := l.File()
	if err != nil {
		return "", err
	}
	var packed bytes.Buffer
	deflater, _ := flate.NewWriter(&packed, flate.BestCompression) // the level is valid, and a Buffer takes any write
	_, _ = deflater.Write(file)
	_ = deflater.Close()
	// The last letter keeps a chat program from taking a final - or _ for punctuation.
	payload := strconv.Itoa(Version) + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes()) + "e"
	if len(payload) > limit || len(file) > maxLinked {
		return "", ErrTooLarge
	}
	return payload, nil
}

// ReadLink reads what Link wrote. It passes over the line breaks and closing punctuation that mail adds.
func ReadLink(payload string) (*Lab, error) {
	number, text, _ := strings.Cut(strings.Join(strings.Fields(payload), ""), ".")
	version, err := strconv.Atoi(number)
	if err != nil {
		return nil, errDamaged
	}
	if err := CheckVersion(version); err != nil {
		return nil, err
	}
	text, whole := strings.CutSuffix(strings.TrimRight(text, `.,;:!?)]>"'`), "e")
	packed, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || !whole {
		return nil, errDamaged
	}
	file, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxLinked+1))
	switch {
	case err != nil:
		return nil, errDamaged
	case len(file) > maxLinked:
		return nil, fmt.Errorf("it holds more than the limit of %d MB", maxLinked>>20)
	}
	return ReadFile(file)
}
