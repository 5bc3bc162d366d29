package natives

import "loaderlab/core/heap"

func thread8() methods {
	all := renamed(thread(), "yield")
	wake := all["interrupt0"]
	return merged(all, methods{
		"resume0": nothing, // no thread is ever suspended
		"stop0": requiring(action(func(c call) {
			if t := c.ThreadOf(c.ref(0)); t != nil {
				t.ThrowAt(c.ref(1))
			}
		}), 1),
		"isAlive": truth(func(c call) bool { return c.ThreadOf(c.ref(0)) != nil }),
		"sleep": func(c call) (heap.Value, error) {
			if c.long(0) < 0 {
				return 0, illegalArgument("timeout value is negative")
			}
			return 0, c.Sleep(milliseconds(c.long(0)))
		},
		// Only a live thread has an interrupt status.
		"interrupt0": func(c call) (heap.Value, error) {
			c.Set(c.ref(0), "interrupted", heap.Bool(c.ThreadOf(c.ref(0)) != nil))
			return wake(c)
		},
		"isInterrupted": truth(func(c call) bool {
			interrupted := c.Get(c.ref(0), "interrupted").Bool() && c.ThreadOf(c.ref(0)) != nil
			if c.bool(1) {
				c.Set(c.ref(0), "interrupted", 0)
			}
			return interrupted
		}),
	})
}

func object8() methods {
	all := javaObject()
	wait := all["wait0"]
	return merged(all, methods{"registerNatives": nothing, "wait": func(c call) (heap.Value, error) {
		if class := c.ClassOf(c.ref(0)); class.Is("java/lang/ref/Reference$Lock") {
			return 0, c.awaitPendingReferences()
		}
		return wait(c)
	}})
}

// awaitPendingReferences is the Reference Handler's wait, which the collector ends. The library's list of pending
// references may change only under its lock, so the handler takes them over itself.
func (c call) awaitPendingReferences() error {
	lock, pending := c.ref(0), c.PendingReferences()
	if c.Holds(lock) { // it does not when it comes back from a checkpoint
		_ = c.Unlock(lock)
	}
	c.Await(func() bool { return *pending != heap.Null || c.hasCollectionToAnnounce() })
	c.Lock(lock)
	c.SetStatic(c.Boot.Loaded("java/lang/ref/Reference"), "pending", pending.Value())
	if *pending = heap.Null; c.hasCollectionToAnnounce() {
		return c.announceCollection()
	}
	return nil
}
