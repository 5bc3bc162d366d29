package classpath

import "fmt"

// The limits on what is read.
const (
	MaxClassSize   = 16 << 20 // a class file or manifest inside a jar, once inflated
	MaxMemberSize  = 64 << 20 // any other file there
	MaxEntries     = 500_000  // in one jar
	MaxFolderFiles = 200_000  // in one folder on a path, and below it

	// A jar's classes may inflate to maxRatio times its size, and freeInflation more. Real ones come to about three times.
	maxRatio      = 50
	freeInflation = 32 << 20
)

// checkContent refuses a jar whose classes would take too long to read, given the bytes that they say they inflate to.
func checkContent(jarSize int64, entries int, classBytes int64) error {
	if entries > MaxEntries {
		return fmt.Errorf("it has %d entries, and the limit is %d", entries, MaxEntries)
	}
	if classBytes > freeInflation+maxRatio*jarSize {
		return fmt.Errorf("its classes inflate to %d MB, past the limit of %d times its size", classBytes>>20, maxRatio)
	}
	return nil
}
