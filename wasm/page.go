//go:build js && wasm

package main

import (
	"runtime/debug"
	"sync"
	"time"

	"loaderlab/core/lab"
	"loaderlab/ui"
	"loaderlab/ui/dom"
	"loaderlab/ui/state"
)

const (
	// paintInterval spaces the paints during a run, so that a flood of events leaves time for input.
	paintInterval = 200 * time.Millisecond
	frameTime     = 20 * time.Millisecond
	// restPerPaint spaces them further where they are slow.
	restPerPaint = 8
	// pageGCPercent keeps garbage from doubling a long trace's memory, which wasm never gives back.
	pageGCPercent = 50
)

// page joins the state to the world. Actions only change the state; follow then starts and stops the
// engine and the playback clock to match.
type page struct {
	host   pageHost
	state  *state.State
	dom    *dom.Page
	screen ui.Screen

	builder  builder
	checker  checker
	course   course
	visits   visits
	saver    saver
	errands  errands
	reported reported
	ranOn    []int // the releases that have run
	release  int   // that of the VM that waits
	runID    int
	rerunOf  int    // the discarded run for which a rerun is planned
	stopRun  func() // nil unless the engine is at work on runID
	clock    *time.Timer
	paintDue bool
	sifting  bool
	adding   sync.Mutex // drops are taken in one at a time
}

func runPage(host pageHost) {
	debug.SetGCPercent(pageGCPercent)
	host.showStarted()
	p := &page{host: host, state: state.New()}
	if example, err := p.fetchPack(""); err == nil {
		p.state.Example = example
	}
	if p.state.Place, p.visits.known = host.place(), map[string]visit{}; !p.state.Place.Embedded {
		p.state.Apply(state.Action{Do: state.OpenExample})
	}
	if work := p.loadWork("", ""); work != nil {
		p.state.Resume(work)
	}
	p.saver.revision = p.state.Revision
	p.dom = dom.Mount(p, host.morph())
	host.watchFiles(lab.MaxFiles, func(files []chosenFile, loader string) {
		if p.state.Place.ReadOnly {
			return
		}
		p.state.Reading++
		p.dom.Paint()
		go p.addFiles(files, loader)
	})
	host.watchDownloads(func(download state.Download) {
		p.state.Download = download
		p.dom.Invalidate()
	})
	if !p.state.Place.Embedded {
		p.loadProgress()
	}
	host.watchCommands(p.obey)
	host.watchAddress(p.openAddress)
	select {}
}

func (p *page) Render(stepped bool, only ...string) map[string]string {
	p.report()
	return p.screen.Render(p.state, stepped, only...)
}

func (p *page) Apply(action state.Action) {
	switch action.Do {
	case state.OpenWhole:
		p.openWhole()
	case state.CopyReport:
		go p.copyReport()
	case state.StopCheck:
		p.stopCheck()
	default:
		p.state.Apply(action)
		p.follow()
		p.rerunAfter(action)
	}
}

func (p *page) Dragging(drag state.Drag) { p.state.Drag = drag }

func (p *page) Measured(name string, viewport state.Viewport) bool {
	changed := p.state.Viewports[name] != viewport
	p.state.Viewports[name] = viewport
	return changed
}

func (p *page) follow() {
	run := &p.state.Run
	if p.stopRun != nil && (run.Phase != state.Running || run.ID != p.runID) {
		p.stopRun()
		p.stopRun = nil
	}
	if run.Phase == state.Running && p.stopRun == nil {
		p.startRun()
	}
	p.followRelease()
	p.sift()
	p.build()
	p.followFindings()
	p.followCourse()
	p.followAddress()
	p.followDialog()
	p.autosave()
	switch playing := p.state.Playback.Playing; {
	case playing && p.clock == nil:
		p.clock = time.AfterFunc(p.state.Selection.Interval(), func() {
			p.clock = nil
			p.dom.Apply(state.Action{Do: state.Tick})
		})
	case !playing && p.clock != nil:
		p.clock.Stop()
		p.clock = nil
	}
}

// sift filters a long timeline in turns, between which the browser paints and takes input.
func (p *page) sift() {
	if p.sifting || !p.state.Sifting() {
		return
	}
	p.sifting = true
	go func() {
		for yield := takeTurns(); p.state.Sifting(); p.paintSoon() {
			yield()
			p.state.Sift()
		}
		p.sifting = false
		p.dom.Invalidate()
	}()
}

func (p *page) paintSoon() {
	if p.paintDue {
		return
	}
	p.paintDue = true
	time.AfterFunc(max(paintInterval, restPerPaint*p.dom.Cost()), func() {
		p.paintDue = false
		p.dom.Invalidate()
	})
}

// takeTurns returns a function that lets the browser paint and take input once a frame's time has been used.
func takeTurns() (yield func()) {
	began := time.Now()
	return func() {
		if time.Since(began) > frameTime {
			time.Sleep(2 * time.Millisecond)
			began = time.Now()
		}
	}
}
