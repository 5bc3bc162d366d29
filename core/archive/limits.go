package archive

import "fmt"

// The limits on what is read.
const (
	MaxFileSize  = 256 << 20 // one file
	MaxClassSize = 16 << 20  // a class file or manifest inside a jar, once inflated
	MaxEntries   = 500_000   // in one jar

	// A jar's classes may inflate to maxRatio times its size, and freeInflation more. Real ones come to about three times.
	maxRatio      = 50
	freeInflation = 32 << 20
)

// CheckSize refuses a file that is too large, so that a caller need not read it first.
func CheckSize(path string, size int64) error {
	if size > MaxFileSize {
		return &Error{path, fmt.Errorf("larger than the limit of %d MB for one file", MaxFileSize>>20)}
	}
	return nil
}

// CheckContent refuses a jar whose classes would take too long to read, given the bytes that they say they inflate to.
func CheckContent(jarSize, entries int, classBytes int64) error {
	if entries > MaxEntries {
		return fmt.Errorf("it has %d entries, and the limit is %d", entries, MaxEntries)
	}
	if classBytes > freeInflation+maxRatio*int64(jarSize) {
		return fmt.Errorf("its classes inflate to %d MB, past the limit of %d times its size", classBytes>>20, maxRatio)
	}
	return nil
}
