//go:build js && wasm

package main

import (
	"encoding/json"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"loaderlab/core/archive"
	"loaderlab/core/lab"
	"loaderlab/ui"
	"loaderlab/ui/dom"
	"loaderlab/ui/state"
	"loaderlab/wasm/protocol"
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
	host.watchFiles(state.MaxFiles, func(files []chosenFile, loader string) {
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

func (p *page) startRun() {
	s := p.state
	var began time.Time
	p.runID = s.Run.ID
	p.stopRun = p.perform(s,
		func() {
			if began.IsZero() {
				began = time.Now()
			}
			p.paintSoon()
		},
		func(status int, fault string) {
			p.stopRun = nil
			s.Finish(status, fault)
			s.Timed(time.Since(began) < quickRun)
			p.dom.Paint()
			p.followCourse()
			p.prepareOffline()
		})
}

// perform has the engine do a state's run, and records it there.
func (p *page) perform(s *state.State, recorded func(), done func(status int, fault string)) (stop func()) {
	id := s.Run.ID
	// Batches may still arrive from a run that was stopped or replaced.
	current := func() bool { return s.Run.ID == id && s.Run.Phase == state.Running }
	job := protocol.Job{Release: s.Scenario.Release(), Files: s.JobFiles(), Args: s.Run.Args, Stdin: s.Stdin, Recording: protocol.Recording{
		MaxEvents: state.MaxEvents, MaxTraceBytes: state.MaxTraceBytes, MaxOutputEvents: state.MaxOutputEvents, Packed: true,
	}}
	if job.Args == nil {
		arrangement := s.Scenario
		arrangement.Sources = nil                   // the files hold their classes
		job.Scenario, _ = json.Marshal(arrangement) // strings and numbers cannot fail
	}
	var unpacker protocol.Unpacker
	return p.host.run(workerRole, job,
		func(batch protocol.Batch) {
			if current() && (len(batch.Trace) > 0 || len(batch.Output) > 0 || batch.Cut != s.Run.Cut) {
				s.Record(unpacker.Events(batch.Trace), batch.Cut)
				for _, output := range batch.Output {
					s.Console.Write(string(output.Data), output.Stderr)
				}
				recorded()
			}
		},
		func(status int, fault string) {
			if current() {
				done(status, fault)
			}
		})
}

// prepareOffline waits until the first run is on the screen, so as to take nothing from it.
func (p *page) prepareOffline() {
	if place, release := p.state.Place, p.state.Scenario.Release(); !slices.Contains(p.ranOn, release) && !place.Embedded && !place.Partial {
		p.ranOn = append(p.ranOn, release)
		time.AfterFunc(time.Second, func() { p.host.prepareOffline(release) })
	}
}

// followRelease has a VM of the chosen release boot while the user thinks.
func (p *page) followRelease() {
	s := p.state
	if release := s.Scenario.Release(); release != p.release && !s.Place.Embedded && s.Course.Wanted == "" && s.CheckRelease(release) == nil {
		p.release = release
		p.host.chooseRelease(release)
	}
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

func (p *page) addFiles(chosen []chosenFile, loader string) {
	p.adding.Lock()
	defer p.adding.Unlock()
	before := slices.Clone(p.state.Files)
	p.expect(chosen)
	files, unread := readFiles(chosen)
	if index := state.FindLab(files); index >= 0 && unread == nil {
		p.state.Reading-- // so that it can run
		p.openFile(files, index)
		p.state.Reading++
	} else {
		sources, files := state.SplitSources(files)
		entries, refused := p.state.ArrangeDrop(files, loader, takeTurns())
		p.state.Dialog = state.Dialog{}
		p.state.AddEntries(entries, sources, append(unread, refused...), loader)
	}
	p.state.Reading--
	p.state.OfferFindings(before)
	p.follow()
	p.rerunAfter(state.Action{})
	p.dom.Invalidate()
}

// expect keeps the room for garbage from growing with the files, which make none.
func (p *page) expect(chosen []chosenFile) {
	const otherBytes, leastPercent = 48 << 20, 10
	var size int64
	for _, file := range chosen {
		size += file.size
	}
	for _, file := range p.state.Files {
		size += int64(file.Size())
	}
	debug.SetGCPercent(max(leastPercent, int(pageGCPercent*otherBytes/(otherBytes+size))))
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

// readFiles reads nothing that is past a limit.
func readFiles(chosen []chosenFile) (files []archive.File, unread []error) {
	var wanted []chosenFile
	var size int64
	for _, file := range chosen {
		if lab.IsFile(file.path, nil) && file.size <= 2*lab.MaxBytes {
			wanted = append(wanted, file) // its content has limits of its own
		} else if err := archive.CheckSize(file.path, file.size); err != nil {
			unread = append(unread, err)
		} else {
			wanted, size = append(wanted, file), size+file.size
		}
	}
	if err := state.CheckAmount(len(chosen), size); err != nil {
		return nil, append(unread, err)
	}
	for _, file := range wanted {
		if data, err := file.read(); err != nil {
			unread = append(unread, &archive.Error{Path: file.path, Err: err})
		} else {
			files = append(files, archive.File{Path: file.path, Data: data})
		}
	}
	return files, unread
}
