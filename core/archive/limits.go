package archive

import "fmt"

// MaxFileSize bounds one file.
const MaxFileSize = 256 << 20

// CheckSize refuses a file that is too large, so that a caller need not read it first.
func CheckSize(path string, size int64) error {
	if size > MaxFileSize {
		return &Error{path, fmt.Errorf("larger than the limit of %d MB for one file", MaxFileSize>>20)}
	}
	return nil
}
