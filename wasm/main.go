//go:build js && wasm

// Command wasm is Loaderlab in the browser. One binary plays two roles, so that it is downloaded and
// compiled once: the page (page.go) and the worker that runs the engine (worker.go).
// Each role has a script of the same name that starts it. convert.go is where Go meets those scripts.
package main

import (
	"os"
	"strconv"
)

// The roles. A compiler is a worker that is only given sources, and a checker one that is only given checks.
const pageRole, workerRole, compilerRole, checkerRole = "page", "worker", "compiler", "checker"

func main() {
	if role := os.Args[1]; role == pageRole {
		runPage(newPageHost())
	} else {
		release, _ := strconv.Atoi(os.Args[2]) // go.js passes a number
		runWorker(newWorkerHost(), role, release)
	}
}
