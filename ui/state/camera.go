package state

import "strconv"

// The verbs of the canvas's camera.
const (
	Zoom Verb = "zoom" // to the scale in Value
	Fit  Verb = "fit"
)

// The scales between which the canvas zooms.
const MinZoom, MaxZoom = 0.02, 3

// Camera is how the canvas is looked at. Left alone, it fits the loaders in as far as they stay legible.
type Camera struct {
	Scale float64 // set once the user has zoomed or panned
	Whole bool    // fit all the loaders in, however small that makes them
}

// apply reports whether the action is one of the camera's.
func (c *Camera) apply(a Action) bool {
	if scale, err := strconv.ParseFloat(a.Value, 64); a.Do == Zoom && err == nil {
		*c = Camera{Scale: min(max(scale, MinZoom), MaxZoom)}
	} else if a.Do == Fit {
		*c = Camera{Whole: true}
	}
	return a.Do == Zoom || a.Do == Fit
}
