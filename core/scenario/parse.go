package scenario

import (
	"reflect"

	"loaderlab/core/strictjson"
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
