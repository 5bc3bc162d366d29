package scenario

import (
	"reflect"

	"loaderlab/core/strictjson"
	"loaderlab/core/trace"
)

// Parse reads and validates a scenario file.
func Parse(data []byte) (*Scenario, error) {
	var s Scenario
	decodeErr := strictjson.Unmarshal(data, &s)
	// A later version comes first, as it explains any key or value that this one does not know.
	if err := checkVersion(s.Version); err != nil {
		return nil, err
	}
	if decodeErr != nil {
		return nil, decodeErr
	}
	s.readTitles()
	if err := s.Validate(); err != nil {
		return nil, err
	}
	return &s, nil
}

// givenKeys returns the JSON keys of a struct's fields that are not empty.
func givenKeys(object any) (given []string) {
	value := reflect.ValueOf(object)
	for i, key := range strictjson.Keys(value.Type()) {
		field := value.Field(i)
		isCollection := field.Kind() == reflect.Slice || field.Kind() == reflect.Map
		if !field.IsZero() && (!isCollection || field.Len() > 0) {
			given = append(given, key)
		}
	}
	return given
}

// readTitles takes "extension" for platform on Java 8, unless a loader of the scenario's own has that name.
func (s *Scenario) readTitles() {
	title := trace.LoaderTitle(trace.Platform, s.Release())
	if l := s.Loader(title); l != nil && (s.Loader(trace.Platform) != nil || s.checkBuiltIn(&Loader{Name: trace.Platform, Parent: l.Parent, Policy: l.Policy}) != nil) {
		return
	}
	for i := range s.Loaders {
		if s.Loaders[i].Name == title {
			s.Loaders[i].Name = trace.Platform
		}
	}
	s.Redirect(title, trace.Platform)
}
