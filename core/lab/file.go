package lab

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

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

// maxHead is the room for the head, with its sources and their classes, beside the files.
const maxHead = 64 << 20

var errDamaged = errors.New("it is damaged or cut off")

// IsFile reports whether a file is meant to be a saved lab, whole or not.
func IsFile(name string, data []byte) bool {
	const firstName = 30 // where a zip file has the name of its first member
	switch extension := strings.ToLower(path.Ext(name)); {
	case extension == Extension:
		return true
	case extension == ".jar" || !bytes.HasPrefix(data, []byte("PK")):
		return false
	case bytes.HasPrefix(data[min(len(data), firstName):], []byte(headName)):
		return true
	}
	// One that has been zipped again can be in any order.
	zipped, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	budget := uint64(maxHead)
	return err == nil && slices.ContainsFunc(zipped.File, func(member *zip.File) bool {
		if !isHeadName(strings.ReplaceAll(member.Name, `\`, "/")) || member.UncompressedSize64 > budget {
			return false
		}
		budget -= member.UncompressedSize64
		content, _ := readMember(member) // what cannot be read is no head
		return IsHead(headName, content)
	})
}

// IsHead reports whether a file is the head of a saved lab that has been unpacked, alone or into a folder.
func IsHead(name string, data []byte) bool {
	return isHeadName(name) && bytes.Contains(data, []byte(`"scenario"`))
}

func isHeadName(name string) bool {
	return path.Base(name) == headName && strings.Count(name, "/") <= 1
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
		if err := archive.CheckStaysInside(name); err != nil {
			return nil, err
		}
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
		if size += min(member.UncompressedSize64, 2*MaxBytes); size > MaxBytes+maxHead || len(zipped.File) > 2*MaxFiles {
			return nil, fmt.Errorf("it holds more than the limit of %d MB or %d files", MaxBytes>>20, MaxFiles)
		}
	}
	// Some tools for Windows write backslashes. Beside slashes, they are part of a name.
	backslashed := !slices.ContainsFunc(zipped.File, func(member *zip.File) bool { return strings.Contains(member.Name, "/") })
	var members []archive.File
	for _, member := range zipped.File {
		name := member.Name
		if backslashed {
			name = strings.ReplaceAll(name, `\`, "/")
		}
		if strings.HasSuffix(name, "/") {
			continue
		}
		content, err := readMember(member)
		if err != nil {
			return nil, fmt.Errorf("%w at %s", errDamaged, name)
		}
		members = append(members, archive.File{Path: strings.TrimPrefix(name, "./"), Data: content})
	}
	return ReadUnpacked(members)
}

// ReadUnpacked reads the members of a saved lab, which may all be in one folder.
func ReadUnpacked(members []archive.File) (*Lab, error) {
	head := slices.IndexFunc(members, func(f archive.File) bool { return f.Path == headName })
	if head < 0 {
		head = slices.IndexFunc(members, func(f archive.File) bool { return isHeadName(f.Path) })
	}
	if head < 0 {
		return nil, errors.New("it is not a saved lab: it has no " + headName)
	}
	l, err := ParseHead(members[head].Data)
	if err != nil {
		return nil, err
	}
	folder, _ := path.Split(members[head].Path)
	for _, member := range members {
		if name, given := strings.CutPrefix(member.Path, folder+filesFolder); given && name != ".DS_Store" {
			l.Files[name] = member.Data
		}
	}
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
