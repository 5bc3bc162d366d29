package guestos

import (
	"errors"
	"io/fs"
	"strconv"
)

// Errno is a Linux error number. Any other error that this package returns comes from outside the
// guest, such as a library chunk that did not arrive, and must end the run instead of reaching Java.
type Errno int

// The values are Linux's, because the class library compares them with its own constants.
const (
	EPERM        Errno = 1
	ENOENT       Errno = 2
	EIO          Errno = 5
	EBADF        Errno = 9
	ENOMEM       Errno = 12
	EACCES       Errno = 13
	EBUSY        Errno = 16
	EEXIST       Errno = 17
	EXDEV        Errno = 18
	ENODEV       Errno = 19
	ENOTDIR      Errno = 20
	EISDIR       Errno = 21
	EINVAL       Errno = 22
	EMFILE       Errno = 24
	ENOSPC       Errno = 28
	ESPIPE       Errno = 29
	EPIPE        Errno = 32
	ENAMETOOLONG Errno = 36
	ENOSYS       Errno = 38
	ENOTEMPTY    Errno = 39
	ELOOP        Errno = 40
	ENODATA      Errno = 61
	ENOTSUP      Errno = 95

	// Those of sockets.
	EINTR         Errno = 4
	ENXIO         Errno = 6
	EAGAIN        Errno = 11
	ENOTSOCK      Errno = 88
	EMSGSIZE      Errno = 90
	EADDRINUSE    Errno = 98
	EADDRNOTAVAIL Errno = 99
	ENETUNREACH   Errno = 101
	ECONNRESET    Errno = 104
	EISCONN       Errno = 106
	ENOTCONN      Errno = 107
	ECONNREFUSED  Errno = 111
	EINPROGRESS   Errno = 115
)

var errnoTexts = [...]string{
	EPERM:        "Operation not permitted",
	ENOENT:       "No such file or directory",
	EIO:          "Input/output error",
	EBADF:        "Bad file descriptor",
	ENOMEM:       "Cannot allocate memory",
	EACCES:       "Permission denied",
	EBUSY:        "Device or resource busy",
	EEXIST:       "File exists",
	EXDEV:        "Invalid cross-device link",
	ENODEV:       "No such device",
	ENOTDIR:      "Not a directory",
	EISDIR:       "Is a directory",
	EINVAL:       "Invalid argument",
	EMFILE:       "Too many open files",
	ENOSPC:       "No space left on device",
	ESPIPE:       "Illegal seek",
	EPIPE:        "Broken pipe",
	ENAMETOOLONG: "File name too long",
	ENOSYS:       "Function not implemented",
	ENOTEMPTY:    "Directory not empty",
	ELOOP:        "Too many levels of symbolic links",
	ENODATA:      "No data available",
	ENOTSUP:      "Operation not supported",

	EINTR:         "Interrupted system call",
	ENXIO:         "No such device or address",
	EAGAIN:        "Resource temporarily unavailable",
	ENOTSOCK:      "Socket operation on non-socket",
	EMSGSIZE:      "Message too long",
	EADDRINUSE:    "Address already in use",
	EADDRNOTAVAIL: "Cannot assign requested address",
	ENETUNREACH:   "Network is unreachable",
	ECONNRESET:    "Connection reset by peer",
	EISCONN:       "Transport endpoint is already connected",
	ENOTCONN:      "Transport endpoint is not connected",
	ECONNREFUSED:  "Connection refused",
	EINPROGRESS:   "Operation now in progress",
}

// Error returns what strerror does.
func (e Errno) Error() string {
	if e > 0 && int(e) < len(errnoTexts) && errnoTexts[e] != "" {
		return errnoTexts[e]
	}
	return "Unknown error " + strconv.Itoa(int(e))
}

// Is lets errors.Is match the portable errors of io/fs.
func (e Errno) Is(target error) bool {
	return e == ENOENT && target == fs.ErrNotExist || e == EACCES && target == fs.ErrPermission
}

// hostErrno is what the guest learns of a mount's failure. The host's text would reveal its paths.
func hostErrno(err error) Errno {
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid):
		return ENOENT
	case errors.Is(err, fs.ErrPermission):
		return EACCES
	}
	return EIO
}
