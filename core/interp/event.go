package interp

// idleTimeouts is how many of a thread's waits for an event must time out in a row before it counts as idle.
const idleTimeouts = 1000

// eventWait is a thread's wait for something that a native watches, such as a socket.
type eventWait struct {
	describe func() string // nil unless it waits
	timeouts int           // in a row
}

// AwaitEvent blocks until NoticeEvent, or for a number of nanoseconds if that is positive. Unlike Await, it costs
// other threads nothing. If the run ends in deadlock, describe completes "thread "main" waits".
func (t *Thread) AwaitEvent(describe func() string, timeout int64) {
	t.event.describe = describe
	t.event.timeouts++
	t.block(statusRunnable, timeout)
	t.event.describe = nil
}

// NoticeEvent wakes the thread if it is in AwaitEvent.
func (t *Thread) NoticeEvent() {
	if t.event.describe != nil {
		t.event.timeouts = 0
		t.wake(t)
	}
}

// makesProgress reports whether the thread's running, or its timer, shows that the program is not stuck.
// That of a server which polls for ever for clients that never come does not.
func (t *Thread) makesProgress() bool {
	idle := t.event.timeouts > idleTimeouts && (t.event.describe != nil || !t.blocked)
	return !t.daemon && !idle
}
