package asjava

import (
	"slices"

	"loaderlab/core/scenario"
)

// route is a place as code asks it, without the limits that the code before it has made needless.
type route struct {
	scenario.Place
	last bool // no later place is asked for a name that it covers
	sole bool // nor an earlier one, and the same holds for all the routes before it
}

func (r route) isUnlimited() bool { return len(r.Only)+len(r.Except) == 0 }

// routesOf reasons on samples: every name fares as the narrowest scope around it does, or as "" if there is none.
func routesOf(places []scenario.Place) (routes []route) {
	samples := []string{""}
	for _, place := range places {
		samples = slices.Concat(samples, place.Only, place.Except)
	}
	slices.Sort(samples)
	samples = slices.Compact(samples)
	for i, place := range places {
		covered := coveredBy(place, samples)
		if len(covered) == 0 {
			continue
		}
		r := route{Place: simplify(place, samples, len(covered))}
		r.last = !slices.ContainsFunc(places[i+1:], func(later scenario.Place) bool { return slices.ContainsFunc(covered, later.Covers) })
		if r.sole = r.last && (len(routes) == 0 || routes[len(routes)-1].sole); r.sole {
			samples = slices.DeleteFunc(samples, place.Covers)
		}
		routes = append(routes, r)
	}
	return routes
}

func coveredBy(place scenario.Place, samples []string) []string {
	return slices.DeleteFunc(slices.Clone(samples), func(sample string) bool { return !place.Covers(sample) })
}

// simplify drops each limit without which the place covers no more of the samples.
func simplify(place scenario.Place, samples []string, covered int) scenario.Place {
	try := func(only, except []string) {
		if wider := (scenario.Place{Only: only, Except: except}); len(coveredBy(wider, samples)) == covered {
			place.Only, place.Except = only, except
		}
	}
	for i := range slices.Backward(place.Except) {
		try(place.Only, slices.Concat(place.Except[:i], place.Except[i+1:]))
	}
	try(nil, place.Except)
	return place
}
