package trace

// The bounds on what an Overflow keeps.
const (
	leadUpEvents = 200
	maxLeadUps   = 50
)

// Overflow chooses the events that are kept once a trace has reached its limit: how the steps and the run end, and
// each failure that ends a step, a thread or the run, with the program's own events just before it.
type Overflow struct {
	recent  []Event
	leadUps int
}

// Add passes on to keep what is to be kept now. That may be earlier events too.
func (o *Overflow) Add(e Event, keep func(Event)) {
	ending := e.Kind == StepStart || e.Kind == StepEnd || e.Kind == Exit || e.Uncaught && e.Thread == "main"
	fatal := e.Uncaught || e.Kind == Deadlock || e.Kind == StepEnd && !e.OK
	switch {
	case fatal && o.leadUps < maxLeadUps:
		o.leadUps++
		o.releaseLeadUp(keep)
		keep(e)
	case ending:
		o.recent = o.recent[:0]
		keep(e)
	case !e.JDK && e.Kind != Output:
		if len(o.recent) == 2*leadUpEvents {
			o.recent = append(o.recent[:0], o.recent[leadUpEvents:]...)
		}
		o.recent = append(o.recent, e)
	}
}

// releaseLeadUp leaves out the answers whose requests are gone.
func (o *Overflow) releaseLeadUp(keep func(Event)) {
	open := map[string]int{}
	for _, e := range o.recent[max(0, len(o.recent)-leadUpEvents):] {
		switch {
		case e.Kind.Opens():
			open[e.Thread]++
		case e.Kind.Closes() && open[e.Thread] == 0:
			continue
		case e.Kind.Closes():
			open[e.Thread]--
		}
		keep(e)
	}
	o.recent = o.recent[:0]
}
