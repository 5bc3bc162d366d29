package conformance

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"

	"loaderlab/internal/checkout"
	"loaderlab/internal/jdk"
)

// A compiler is the client of javac/CompileServer.java, which it starts on first need.
type compiler struct {
	jdk *jdk.JDK

	mu       sync.Mutex
	server   *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func (c *compiler) compile(args []string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.server == nil {
		if err := c.start(); err != nil {
			return fmt.Errorf("cannot start the compiler: %w", err)
		}
	}
	if _, err := fmt.Fprintln(c.requests, strings.Join(args, "\t")); err != nil {
		return fmt.Errorf("the compiler has ended: %w", err)
	}
	answer, err := c.answers.ReadString(0)
	if err != nil {
		return fmt.Errorf("the compiler has ended: %w", err)
	}
	if messages := strings.TrimSuffix(answer, "\x00"); messages != "" {
		return errors.New(messages)
	}
	return nil
}

func (c *compiler) start() error {
	source, err := checkout.Path("internal/conformance/javac/CompileServer.java")
	if err != nil {
		return err
	}
	server := exec.Command(c.jdk.Tool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", source)
	server.Stderr = os.Stderr
	if c.requests, err = server.StdinPipe(); err != nil {
		return err
	}
	answers, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	c.server, c.answers = server, bufio.NewReader(answers)
	return nil
}

func (c *compiler) close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.server == nil {
		return nil
	}
	server := c.server
	c.server = nil
	return errors.Join(c.requests.Close(), server.Wait())
}
