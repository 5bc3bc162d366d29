package state

import (
	"fmt"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
)

// ClassFile is a class as one of the user's files holds it, or the reason why it cannot be shown.
type ClassFile struct {
	*classfile.File
	Data []byte
	Err  error
}

// ClassFile reads a class from a jar or folder. The run keeps it, since a pane asks again at each paint.
func (s *State) ClassFile(file, class string) ClassFile {
	key := [2]string{strings.TrimSuffix(file, "/"), class}
	read, done := s.Playback.classFiles[key]
	if !done {
		read = s.readClass(key[0], class)
		if s.Playback.classFiles == nil {
			s.Playback.classFiles = map[[2]string]ClassFile{}
		}
		s.Playback.classFiles[key] = read
	}
	return read
}

func (s *State) readClass(file, class string) (read ClassFile) {
	entry := s.File(file)
	switch {
	case entry == nil:
		read.Err = fmt.Errorf("%s does not come from a jar or folder that you added", class)
	case slices.ContainsFunc(s.Scenario.Steps, func(step scenario.Step) bool { return step.Do == scenario.Replace && step.File == file }):
		read.Err = fmt.Errorf("a step replaces %s, so a loader may have read either version", file)
	default:
		if read.Data, read.Err = entry.ClassFile(class, s.Scenario.Release()); read.Err == nil {
			read.File, read.Err = classfile.Parse(read.Data)
		}
	}
	return read
}
