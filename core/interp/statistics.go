package interp

import "loaderlab/core/loading"

// Statistics is what a VM counts for the management beans. Times are nanoseconds on the guest's clock.
type Statistics struct {
	StartedThreads  int64 // as in HotSpot, no count includes virtual threads
	PeakThreads     int
	PeakHeap        HeapUsage // as of the last collection
	LastCollection  Collection
	UnloadedClasses int64

	liveThreads int
	workDone    int64 // in the turns that have ended
	turnBegan   int64
}

// HeapUsage is the heap's bytes at one moment.
type HeapUsage struct{ Used, Committed uint32 }

// Collection describes one collection. The guest's clock stands still while it runs.
type Collection struct {
	Number        int64 // from 1
	At            int64
	Before, After HeapUsage
}

// Pauses sums up the times that a thread has stood still for one kind of reason.
type Pauses struct{ Count, Time int64 }

// threadUsage is how a thread has spent its time.
type threadUsage struct {
	workDone        int64
	blocked, waited Pauses
	status          status
	since           int64
}

// HeapUsage returns the heap's present size.
func (vm *VM) HeapUsage() HeapUsage { return HeapUsage{vm.Heap.Used(), vm.Heap.Committed()} }

func (vm *VM) countCollection(before HeapUsage, unloaded []*loading.Class) {
	s := &vm.Statistics
	s.LastCollection = Collection{s.LastCollection.Number + 1, vm.Now(), before, vm.HeapUsage()}
	if before.Used > s.PeakHeap.Used {
		s.PeakHeap = before
	}
	for _, c := range unloaded {
		if c.File != nil {
			s.UnloadedClasses++
		}
	}
}

// countTurn charges the time since the last call to the running thread, if there is one.
func (vm *VM) countTurn() {
	s, now := &vm.Statistics, vm.Now()
	if vm.current != nil {
		vm.current.usage.workDone += now - s.turnBegan
		s.workDone += now - s.turnBegan
	}
	s.turnBegan = now
}

// countStart counts a platform thread that has just started.
func (vm *VM) countStart() {
	s := &vm.Statistics
	s.StartedThreads++
	s.liveThreads++
	s.PeakThreads = max(s.PeakThreads, s.liveThreads)
}

// TotalWork returns how long all threads together have run.
func (vm *VM) TotalWork() int64 {
	vm.countTurn()
	return vm.Statistics.workDone
}

// Work returns how long the thread has run.
func (t *Thread) Work() int64 {
	t.countTurn()
	return t.usage.workDone
}

// pauses returns the sum that a status counts towards, or nil.
func (u *threadUsage) pauses(s status) *Pauses {
	const waiting = 0x080
	switch {
	case s == statusBlocked:
		return &u.blocked
	case s&waiting != 0:
		return &u.waited
	}
	return nil
}

func (t *Thread) countStatus(s status) {
	u, now := &t.usage, t.Now()
	if p := u.pauses(u.status); p != nil {
		p.Time += now - u.since
	}
	if p := u.pauses(s); p != nil && s != u.status {
		p.Count++
	}
	u.status, u.since = s, now
}

// Pauses returns how much the thread has been blocked on monitors, and how much it has waited, slept or parked.
func (t *Thread) Pauses() (blocked, waited Pauses) {
	t.countStatus(t.usage.status)
	return t.usage.blocked, t.usage.waited
}

// ResetPauseTimes starts the times of Pauses from zero.
func (t *Thread) ResetPauseTimes() {
	t.usage.blocked.Time, t.usage.waited.Time, t.usage.since = 0, 0, t.Now()
}
