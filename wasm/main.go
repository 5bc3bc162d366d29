//go:build js && wasm

// Command wasm is Loaderlab in the browser. One binary plays two roles, so that it is downloaded and
// compiled once: the page (page.go) and the worker that runs the engine (worker.go).
// Each role has a script of the same name that starts it. convert.go is where Go meets those scripts.
package main

import "os"

func main() {
	if os.Args[1] == "worker" {
		runWorker(newWorkerHost())
	} else {
		runPage(newPageHost())
	}
}
