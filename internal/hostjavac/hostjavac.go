// Package hostjavac runs the page's compiler on HotSpot, for the build.
package hostjavac

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"loaderlab/core/source"
	"loaderlab/internal/checkout"
	"loaderlab/internal/jdk"
)

// With does some work with the page's compiler on HotSpot, where it is quicker. Results are cached.
func With(j *jdk.JDK, work func(source.Compiler) error) error {
	sources, err := checkout.Path("core/source/java")
	if err != nil {
		return err
	}
	classes, err := j.Compile(sources)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "loaderlab-javac-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	server := exec.Command(j.Tool("java"), "-XX:TieredStopAtLevel=1", "-cp", classes, source.ServerClass)
	server.Dir, server.Stderr, server.Env = dir, os.Stderr, append(os.Environ(), "LC_ALL=C.UTF-8")
	requests, inErr := server.StdinPipe()
	answers, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return err
	}
	javac := source.NewJavac(requests, answers, func(name string, data []byte) error {
		name = filepath.Join(dir, name)
		return errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, data, 0o644))
	})
	return errors.Join(work(cached(filepath.Base(classes), javac.Compile)), requests.Close(), server.Wait())
}

func cached(version string, compile source.Compiler) source.Compiler {
	return func(request source.Request) (result source.Result, err error) {
		const name = "result.json"
		dir, err := checkout.Cached(fmt.Sprintf("compiled/%x", sha256.Sum256(fmt.Append(nil, version, request.Key()))), func(dir string) error {
			if result, err = compile(request); err != nil {
				return err
			}
			data, _ := json.Marshal(result) // strings and numbers cannot fail
			return os.WriteFile(filepath.Join(dir, name), data, 0o644)
		})
		if err != nil {
			return result, err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		return result, errors.Join(err, json.Unmarshal(data, &result))
	}
}
