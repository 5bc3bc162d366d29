package scenario

import "strconv"

// DriverClass is the class whose main method performs a scenario.
const DriverClass = "loaderlab.Driver"

// DriverArgs returns a valid scenario as the arguments of the driver's main method. Plan.java reads
// them. A list is its length and then its items:
//
//	plan:   list of loader, list of step
//	loader: name, parent, list of path entry, list of place
//	place:  source, list of Only, list of Except
//	step:   do, loader, class, method, value, as, list of argument
//
// An argument is "$" and the name of a value, or "=" and text.
func (s *Scenario) DriverArgs() []string {
	var p plan
	loaders := s.parentsFirst()
	p.count(len(loaders))
	for _, l := range loaders {
		p.words(l.Name, s.ParentOf(l.Name))
		p.list(l.Path)
		places := l.Policy.Places()
		p.count(len(places))
		for _, place := range places {
			p.words(string(place.Ask))
			p.list(place.Only)
			p.list(place.Except)
		}
	}
	p.count(len(s.Steps))
	for _, step := range s.Steps {
		p.words(step.Do, step.Loader, step.Class, step.Method, step.Value, step.As)
		p.count(len(step.Args))
		for _, arg := range step.Args {
			if text, isValue := step.argument(arg); isValue {
				p.words("$" + text)
			} else {
				p.words("=" + text)
			}
		}
	}
	return p
}

// parentsFirst returns the loaders that the driver creates, each after its parent.
func (s *Scenario) parentsFirst() []*Loader {
	var order []*Loader
	visited := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if l := s.Loader(name); l != nil && !IsBuiltIn(name) && !visited[name] {
			visited[name] = true
			visit(l.Parent)
			order = append(order, l)
		}
	}
	for _, l := range s.Loaders {
		visit(l.Name)
	}
	return order
}

type plan []string

func (p *plan) words(words ...string) { *p = append(*p, words...) }
func (p *plan) count(n int)           { p.words(strconv.Itoa(n)) }

func (p *plan) list(items []string) {
	p.count(len(items))
	p.words(items...)
}
