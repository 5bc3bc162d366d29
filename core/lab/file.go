package lab

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/strictjson"
)

// Extension ends the name of a saved lab.
const Extension = ".loaderlab"

// A saved lab is a zip file of these.
const (
	headName    = "lab.json"
	filesFolder = "files/"
)

var errDamaged = errors.New("it is damaged or cut off")

// IsFile reports whether a file is meant to be a saved lab, whole or not.
func IsFile(name string, data []byte) bool {
	return strings.HasSuffix(strings.ToLower(name), Extension) || bytes.HasPrefix(data, []byte("PK")) && bytes.Contains(data[:min(len(data), 40)], []byte(headName))
}

// Head returns all of the lab but its files, as JSON.
func (l *Lab) Head() []byte {
	head := *l
	head.Version, head.Files = Version, nil
	text, _ := json.Marshal(head) // strings and numbers cannot fail
	return text
}

// ParseHead reads what Head wrote.
func ParseHead(text []byte) (*Lab, error) {
	var l Lab
	err := strictjson.Unmarshal(text, &l)
	// A later version comes first, as it explains any key that this one does not know.
	if err := CheckVersion(max(l.Version, l.Scenario.Version)); err != nil {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", headName, err)
	}
	l.Files = map[string][]byte{}
	return &l, nil
}

// File returns the lab as one file.
func (l *Lab) File() ([]byte, error) {
	members := map[string][]byte{headName: l.Head()}
	for name, data := range l.Files {
		members[filesFolder+name] = data
	}
	return archive.Zip(members, headName)
}

// ReadFile reads what File wrote, also if it has been unpacked and zipped again.
func ReadFile(data []byte) (*Lab, error) {
	zipped, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	var size uint64
	for _, member := range zipped.File {
		if size += min(member.UncompressedSize64, 2*MaxBytes); size > MaxBytes+archive.MaxFileSize || len(zipped.File) > 2*MaxFiles {
			return nil, fmt.Errorf("it holds more than the limit of %d MB or %d files", MaxBytes>>20, MaxFiles)
		}
	}
	var head []byte
	files := map[string][]byte{}
	for _, member := range zipped.File {
		content, err := readMember(member)
		if err != nil {
			return nil, fmt.Errorf("%w at %s", errDamaged, member.Name)
		}
		if name, given := strings.CutPrefix(member.Name, filesFolder); given && !strings.HasSuffix(member.Name, "/") {
			files[name] = content
		} else if member.Name == headName {
			head = content
		}
	}
	if head == nil {
		return nil, errors.New("it is not a saved lab: it has no " + headName)
	}
	l, err := ParseHead(head)
	if err != nil {
		return nil, err
	}
	l.Files = files
	return l, l.Check()
}

// readMember relies on package zip, which stops at the declared size and compares checksums.
func readMember(member *zip.File) ([]byte, error) {
	content, err := member.Open()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(content)
}
