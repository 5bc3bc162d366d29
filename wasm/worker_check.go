//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"loaderlab/core/deploy"
	"loaderlab/core/diagnose"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
	"loaderlab/wasm/protocol"
)

// progressInterval spaces a check's reports of progress.
const progressInterval = 250 * time.Millisecond

// check answers a protocol.Check.
func (w *worker) check(job protocol.Job, stream *protocol.Stream) (err error) {
	if job.Files, err = w.gather(job.Check.Groups); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	replies, toldAt := json.NewEncoder(stream.Stdout()), time.Now()
	request := diagnose.Request{Progress: func(done, total int) {
		if time.Since(toldAt) < progressInterval {
			return
		}
		toldAt = time.Now()
		_ = replies.Encode(protocol.Reply{Done: done, Total: total}) // the stream takes any write
		if stream.Flush(); w.host.unwanted() {
			cancel()
		}
	}}
	if request.Files, err = job.GuestFiles(); err != nil {
		return err
	}
	for _, loan := range job.Check.Lent {
		if err = request.Files.AddReadOnly(loan.Path, loan.Size, w.borrower.Open(loan)); err != nil {
			return err
		}
	}
	var reply protocol.Reply
	if job.Check.Inputs != nil {
		w.groups = nil
		reply, err = w.checkInputs(ctx, request, job.Check)
	} else if request.Scenario, err = scenario.Parse(job.Scenario); err == nil {
		reply, err = w.answer(ctx, request, job.Check.Where)
	}
	if err != nil {
		return err
	}
	return replies.Encode(reply)
}

// answer keeps a VM warm, as the next edit will bring the next check.
func (w *worker) answer(ctx context.Context, request diagnose.Request, where string) (reply protocol.Reply, err error) {
	switch err = w.prepare(); {
	case err != nil:
	case where != "":
		reply.Sighting, err = w.engine.Where(ctx, request, where)
	default:
		reply.Report, err = w.engine.Check(ctx, request)
	}
	return reply, err
}

// checkInputs does what the command does.
func (w *worker) checkInputs(ctx context.Context, request diagnose.Request, check *protocol.Check) (reply protocol.Reply, err error) {
	request.Scenario, err = deploy.Open(request.Files, deploy.Inputs{Paths: check.Inputs, Main: check.Main, Host: check.Host, Target: check.Target})
	if err != nil {
		return reply, err
	}
	if release := libraryFor(request.Scenario, check.Releases); release != w.release {
		return protocol.Reply{Release: release}, nil
	}
	if _, err = source.Prepare(request.Scenario, request.Files, w.javac); err == nil {
		reply, err = w.answer(ctx, request, "")
	}
	if err != nil {
		return reply, err
	}
	return protocol.Reply{Result: reply.Report.JSON()}, nil
}

// gather returns the files of some groups, and forgets all others.
func (w *worker) gather(names []string) (map[string][]byte, error) {
	kept := map[string]map[string][]byte{}
	for _, name := range names {
		kept[name] = w.groups[name]
	}
	w.groups = kept
	files := map[string][]byte{}
	for _, name := range names {
		if kept[name] == nil {
			group, err := w.host.group(name)
			if err != nil {
				return nil, err
			}
			kept[name] = group
		}
		maps.Copy(files, kept[name])
	}
	return files, nil
}

// libraryFor returns the release, among those that the site has, whose library stands for a scenario's target.
func libraryFor(s *scenario.Scenario, releases []int) int {
	if slices.Contains(releases, s.TargetRelease()) {
		return s.TargetRelease()
	}
	return scenario.Release
}
