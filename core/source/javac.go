package source

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"

	"loaderlab/core/scenario"
)

// ServerClass is the main class of the program, in this package's java folder, that keeps javac running.
const ServerClass = "loaderlab.compiler.Server"

// Request asks for the sources of one unit to be compiled.
type Request struct {
	// Release is the Java release whose language, API and class file version to use. 0 means 25.
	Release int    `json:"release,omitempty"`
	Sources []File `json:"sources"`
	// ClassPath and SourcePath lead into Files, whose paths each start with a digest of their jar or folder.
	ClassPath  []string          `json:"classPath"`
	SourcePath []string          `json:"sourcePath"`
	Files      map[string][]byte `json:"-"`
}

// File is a source file of a unit.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Result answers a Request. Its classes count only if no problem is an error.
type Result struct {
	Compiled scenario.Compiled `json:"compiled"`
	Problems Problems          `json:"problems"`
}

// Compiler compiles. Its error says that it could not work, and never that the sources are at fault.
type Compiler func(Request) (Result, error)

// Javac talks to a running ServerClass.
type Javac struct {
	requests io.Writer
	answers  *bufio.Reader
	put      func(path string, data []byte) error
	laid     map[string]bool
	err      error // the first failure to read

	// Laid is the number of bytes that have been put into its working folder.
	Laid int
}

// NewJavac takes the server's standard input and output, and a function that puts a file into its working folder.
func NewJavac(requests io.Writer, answers io.Reader, put func(path string, data []byte) error) *Javac {
	return &Javac{requests: requests, answers: bufio.NewReader(answers), put: put, laid: map[string]bool{}}
}

// Compile is a Compiler.
func (j *Javac) Compile(r Request) (Result, error) {
	for name, data := range r.Files {
		if !j.laid[name] {
			if err := j.put(name, data); err != nil {
				return Result{}, err
			}
			j.laid[name], j.Laid = true, j.Laid+len(data)
		}
	}
	if _, err := j.requests.Write(encode(r)); err != nil {
		return Result{}, err
	}
	result := j.readResult(r.Sources)
	return result, j.err
}

func encode(r Request) (data []byte) {
	number := func(n int) { data = binary.BigEndian.AppendUint32(data, uint32(n)) }
	text := func(s string) {
		number(len(s))
		data = append(data, s...)
	}
	number(r.Release)
	for _, list := range [][]string{r.ClassPath, r.SourcePath} {
		number(len(list))
		for _, entry := range list {
			text(entry)
		}
	}
	number(len(r.Sources))
	for _, file := range r.Sources {
		plain := plainSpaces(file.Text)
		outline := Scan(file.Name, plain)
		text(outline.FileName(file.Name))
		text(plain)
		if outline.importsAt < 0 {
			number(-1)
		} else {
			number(utf16Len(plain[:outline.importsAt]))
		}
	}
	return data
}

func (j *Javac) readResult(sources []File) (r Result) {
	for range j.number() {
		index, isError, offset, message := j.number(), j.number() == 1, j.number(), string(j.bytes())
		problem := Problem{Error: isError, Message: message}
		if index >= 0 && index < len(sources) {
			problem.File = sources[index].Name
			problem.Line, problem.Column = place(sources[index].Text, offset)
		}
		r.Problems = append(r.Problems, problem)
	}
	r.Compiled = scenario.Compiled{Classes: map[string][]byte{}, Origins: map[string]string{}}
	for _, file := range sources {
		for range j.number() {
			name := string(j.bytes())
			r.Compiled.Classes[name], r.Compiled.Origins[name] = j.bytes(), file.Name
		}
		if imports := string(j.bytes()); imports != "" {
			r.Problems = append(r.Problems, Problem{File: file.Name, Line: 1, Column: 1, Message: fmt.Sprintf("the file has no imports, so it was given %s", imports)})
		}
	}
	return r
}

func (j *Javac) number() int {
	var bytes [4]byte
	if j.err == nil {
		_, j.err = io.ReadFull(j.answers, bytes[:])
	}
	return int(int32(binary.BigEndian.Uint32(bytes[:])))
}

func (j *Javac) bytes() []byte {
	data := make([]byte, max(0, j.number()))
	if j.err == nil {
		_, j.err = io.ReadFull(j.answers, data)
	}
	return data
}
