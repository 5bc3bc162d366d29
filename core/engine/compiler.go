package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/source"
)

// maxLaid is how many bytes of jars and classes a compiler gathers before it starts afresh.
const maxLaid = 192 << 20

// Compiler runs the library's own javac, on a VM that stays warm between requests and that no job shares.
type Compiler struct {
	ctx    context.Context
	engine *Engine
	javac  *source.Javac
	stop   func()
}

// NewCompiler returns a compiler, which starts with its first request. The library is Java 25's, whichever release it compiles for.
func NewCompiler(ctx context.Context, lib *library.Library) *Compiler {
	return &Compiler{ctx: ctx, engine: New(lib)}
}

// Compile is a source.Compiler.
func (c *Compiler) Compile(request source.Request) (source.Result, error) {
	if c.javac == nil {
		c.start()
	}
	result, err := c.javac.Compile(request)
	if err != nil || c.javac.Laid > maxLaid {
		c.end()
	}
	return result, err
}

// start runs the server beside its caller. They take turns, since each waits for the other's message.
func (c *Compiler) start() {
	files, ended := guestos.NewFS(), make(chan struct{})
	stdin, requests := io.Pipe()
	answers, stdout := io.Pipe()
	var stderr strings.Builder
	job := Job{Files: files, Args: []string{"-Xss8m", "-cp", javaHome + "/lab/compiler", source.ServerClass}, Stdin: stdin, Stdout: stdout, Stderr: &stderr}
	go func() {
		defer close(ended)
		_, err := c.engine.Run(c.ctx, job)
		reason, _, _ := strings.Cut(stderr.String(), "\n\tat ")
		err = fmt.Errorf("the compiler failed: %w", cmp.Or(err, errors.New(reason)))
		stdin.CloseWithError(err)
		stdout.CloseWithError(err)
	}()
	_, _ = requests.Write(nil) // returns once the server reads, and so no longer touches its files
	c.javac = source.NewJavac(requests, answers, files.AddFile)
	c.stop = func() {
		_, _ = requests.Close(), answers.Close() // a pipe always closes
		<-ended
	}
}

func (c *Compiler) end() {
	if c.javac != nil {
		c.stop()
		c.javac = nil
	}
}

// Close frees the compiler's memory.
func (c *Compiler) Close() {
	c.end()
	c.engine.Close()
}
