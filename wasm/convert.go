//go:build js && wasm

package main

import (
	"encoding/json"
	"errors"
	"syscall/js"

	"loaderlab/core/archive"
	"loaderlab/ui/state"
	"loaderlab/wasm/protocol"
)

// This file holds every conversion between Go and JavaScript values. Each host is the object that the
// role's script passes to startGo.

func hostObject() js.Value { return js.Global().Get("loaderlabHost") }

// workerHost is the host in worker.js.
type workerHost struct{ js.Value }

func newWorkerHost() workerHost { return workerHost{hostObject()} }

func (h workerHost) fetch(name string, afresh bool) ([]byte, error) {
	return takeBytes(h.Call("fetchPart", name, afresh))
}

func (h workerHost) ready(err error) { h.Call("ready", errorText(err)) }

func (h workerHost) done(status int, err error) { h.Call("done", status, errorText(err)) }

func (h workerHost) nextJob() (job protocol.Job, err error) {
	value, err := await(h.Call("nextJob"))
	if err != nil {
		return job, err
	}
	job.Files = byPath(value.Get("files"))
	err = json.Unmarshal([]byte(value.Get("json").String()), &job)
	return job, err
}

func (h workerHost) group(name string) (map[string][]byte, error) {
	files, err := await(h.Call("fetchGroup", name))
	if err != nil {
		return nil, err
	}
	return byPath(files), nil
}

func (h workerHost) unwanted() bool { return h.Call("unwanted").Bool() }

// send blocks while the page is behind.
func (h workerHost) send(batch protocol.Batch) {
	output := make([]any, len(batch.Output))
	for i, piece := range batch.Output {
		output[i] = map[string]any{"stderr": piece.Stderr, "data": bytesToJS(piece.Data)}
	}
	if caughtUp := h.Call("send", bytesToJS(batch.Trace), output, batch.Cut); caughtUp.Truthy() {
		_, _ = await(caughtUp) // it never rejects
	}
}

// pageHost is the host in page.js.
type pageHost struct{ js.Value }

func newPageHost() pageHost { return pageHost{hostObject()} }

func (h pageHost) showStarted() { h.Call("showStarted") }

func (h pageHost) morph() js.Value { return h.Get("morph") }

func (h pageHost) example(name string) ([]byte, error) { return awaitBytes(h.Call("example", name)) }

func (h pageHost) watchAddress(open func(fragment string)) {
	h.Call("watchAddress", callback(func(args []js.Value) { open(args[0].String()) }))
}

func (h pageHost) setAddress(fragment string) { h.Call("setAddress", fragment) }

func (h pageHost) openTab(address string) { h.Call("openTab", address) }

func (h pageHost) stored(key string) string { return h.Call("stored", key).String() }

func (h pageHost) store(key, value string) { h.Call("store", key, value) }

func (h pageHost) place() state.Place {
	place, embedded := h.Get("place"), h.Get("frame").Get("embedded").Bool()
	return state.Place{
		Address: place.Get("address").String(), Partial: place.Get("partial").Bool(), Single: place.Get("single").Bool(),
		Releases: sliceToGo(place.Get("releases"), js.Value.Int), Embedded: embedded, ReadOnly: h.Get("frame").Get("readOnly").Bool(),
	}
}

func (h pageHost) libraryPart(name string, afresh bool) ([]byte, error) {
	return awaitBytes(h.Call("siteFile", "library/"+name, afresh))
}

func (h pageHost) given(path string) ([]byte, error) { return awaitBytes(h.Call("given", path)) }

func (h pageHost) fetchNamed(address string) ([]byte, error) {
	return awaitBytes(h.Get("frame").Call("fetchNamed", address))
}

func (h pageHost) raise(event, detail string) { h.Get("frame").Call("raise", event, detail) }

func (h pageHost) watchCommands(obey func(command, value string)) {
	h.Get("frame").Call("watchCommands", callback(func(args []js.Value) { obey(args[0].String(), args[1].String()) }))
}

func (h pageHost) saveFile(name string, data []byte) { h.Call("saveFile", name, bytesToJS(data)) }

func (h pageHost) canvasSVG() string { return h.Call("canvasSVG").String() }

func (h pageHost) singlePage(release int, withCompiler bool, fragment string, lab []byte) ([]byte, error) {
	return awaitBytes(h.Call("singlePage", release, withCompiler, fragment, bytesToJS(lab)))
}

func (h pageHost) siteFolder(release int, withCompiler bool) ([]archive.File, error) {
	files, err := await(h.Call("folder", release, withCompiler))
	if err != nil {
		return nil, err
	}
	return filesToGo(files), nil
}

func (h pageHost) prepareOffline(release int) { h.Get("offline").Call("prepare", release) }

func (h pageHost) chooseRelease(release int) { h.Call("chooseRelease", release) }

func (h pageHost) offlineStatus() (state.Offline, error) {
	status, err := await(h.Get("offline").Call("status"))
	if err != nil {
		return state.Offline{}, err
	}
	return state.Offline{Ready: status.Get("ready").Bool(), Missing: status.Get("missing").Int()}, nil
}

func (h pageHost) keepEverything(kept func(bytes int)) error {
	_, err := await(h.Get("offline").Call("keepEverything", callback(func(args []js.Value) { kept(args[0].Int()) })))
	return err
}

func (h pageHost) saveWork(work *state.Work, head string) error {
	keys := []any{}
	for _, entry := range work.Given {
		keys = append(keys, entry.Digest()+" "+entry.Name)
	}
	lend := callback(func(args []js.Value) {
		files := js.ValueOf(filesToJS(work.Given[args[0].Int()].Files))
		defer freeFiles(files)
		args[1].Invoke(files)
	})
	defer lend.Release()
	_, err := await(h.Get("autosave").Call("save", map[string]any{"desk": work.Desk, "title": work.Title(), "head": head, "keys": keys}, lend))
	return err
}

func (h pageHost) loadWork(desk, id string) (head string, files []archive.File, err error) {
	work, err := await(h.Get("autosave").Call("load", desk, id))
	if err != nil || work.IsNull() {
		return "", nil, err
	}
	return work.Get("head").String(), filesToGo(work.Get("files")), nil
}

func (h pageHost) detachWork(desk string) { h.Get("autosave").Call("detach", desk) }

func (h pageHost) forgetWork(id string) error {
	_, err := await(h.Get("autosave").Call("forget", id))
	return err
}

func (h pageHost) earlierWork() ([]state.EarlierWork, error) {
	works, err := await(h.Get("autosave").Call("earlier"))
	if err != nil {
		return nil, err
	}
	return sliceToGo(works, func(work js.Value) state.EarlierWork {
		return state.EarlierWork{ID: work.Get("id").String(), Title: work.Get("title").String(), When: work.Get("when").String()}
	}), nil
}

// chosenFile is a file that the user has picked or dropped. read blocks.
type chosenFile struct {
	path string
	size int64
	read func() ([]byte, error)
}

func (h pageHost) watchFiles(limit int, add func(files []chosenFile, loader string)) {
	h.Call("watchFiles", limit, callback(func(args []js.Value) {
		add(sliceToGo(args[0], func(file js.Value) chosenFile {
			read := func() ([]byte, error) { return takeBytes(file.Call("read")) }
			return chosenFile{file.Get("path").String(), int64(file.Get("size").Float()), read}
		}), args[1].String())
	}))
}

func (h pageHost) watchDownloads(show func(state.Download)) {
	h.Call("watchDownloads", callback(func(args []js.Value) {
		d := args[0]
		show(state.Download{Active: d.Get("active").Bool(), Compiler: len(args) > 1, Loaded: d.Get("loaded").Int(), Total: d.Get("total").Int()})
	}))
}

// run starts a job on the engine of a role. done is called once, and last, even after stop.
func (h pageHost) run(role string, job protocol.Job, batch func(protocol.Batch), done func(status int, fault string)) (stop func()) {
	text, _ := json.Marshal(job) // its scenario is JSON that the page wrote
	onBatch := callback(func(args []js.Value) {
		output := sliceToGo(args[0].Get("output"), func(piece js.Value) protocol.Output {
			return protocol.Output{Stderr: piece.Get("stderr").Bool(), Data: []byte(piece.Get("text").String())}
		})
		batch(protocol.Batch{Trace: bytesToGo(args[0].Get("trace")), Output: output, Cut: args[0].Get("cut").Bool()})
	})
	supply := js.FuncOf(func(_ js.Value, args []js.Value) any { return filesToJS(job.Supply(args[0].String())) })
	controller := js.Global().Get("AbortController").New()
	result := h.Get(role).Call("run", map[string]any{"files": filesToJS(job.Files), "json": string(text), "release": job.Release}, onBatch, controller.Get("signal"), supply)
	go func() {
		defer onBatch.Release()
		defer supply.Release()
		if status, err := await(result); err != nil {
			done(0, err.Error())
		} else {
			done(status.Int(), "")
		}
	}()
	return func() { controller.Call("abort") }
}

// giveUpCheck has the checker end its job early, and keep its files.
func (h pageHost) giveUpCheck() { h.Get(checkerRole).Call("giveUp") }

func (h pageHost) copyText(text string) error {
	_, err := await(h.Call("copyText", text))
	return err
}

func callback(f func(args []js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args)
		return nil
	})
}

// await blocks until a promise settles, so it must not be called from a callback.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := callback(func(args []js.Value) {
		value = args[0]
		close(settled)
	})
	defer resolve.Release()
	reject := callback(func(args []js.Value) {
		reason := args[0] // anything can be thrown, and Safari's storage fails with null
		if reason.Type() == js.TypeObject && reason.Get("message").Truthy() {
			reason = reason.Get("message")
		}
		err = errors.New(js.Global().Call("String", reason).String())
		close(settled)
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}

func awaitBytes(promise js.Value) ([]byte, error) {
	value, err := await(promise)
	if err != nil {
		return nil, err
	}
	return bytesToGo(value), nil
}

// takeBytes is awaitBytes for an array that nothing else uses.
func takeBytes(promise js.Value) ([]byte, error) {
	array, err := await(promise)
	if err != nil {
		return nil, err
	}
	defer free(array)
	return bytesToGo(array), nil
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func sliceToGo[T any](array js.Value, convert func(js.Value) T) []T {
	items := make([]T, array.Length())
	for i := range items {
		items[i] = convert(array.Index(i))
	}
	return items
}

// filesToGo converts an array of [path, bytes], and frees them.
func filesToGo(pairs js.Value) []archive.File {
	defer freeFiles(pairs) // not one by one, as they may share a buffer
	return sliceToGo(pairs, func(pair js.Value) archive.File {
		return archive.File{Path: pair.Index(0).String(), Data: bytesToGo(pair.Index(1))}
	})
}

func byPath(pairs js.Value) map[string][]byte {
	files := map[string][]byte{}
	for _, file := range filesToGo(pairs) {
		files[file.Path] = file.Data
	}
	return files
}

func filesToJS(files map[string][]byte) []any {
	pairs := []any{}
	for path, data := range files {
		pairs = append(pairs, []any{path, bytesToJS(data)})
	}
	return pairs
}

func bytesToGo(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

func freeFiles(pairs js.Value) {
	for i := range pairs.Length() {
		free(pairs.Index(i).Index(1))
	}
}

// free gives an array's memory back now. Go holds whatever it has touched until it next collects garbage, which may be long after.
func free(array js.Value) {
	if buffer := array.Get("buffer"); buffer.Get("detached").Equal(js.ValueOf(false)) { // older browsers lack both
		buffer.Call("transfer", 0)
	}
}

func bytesToJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}
