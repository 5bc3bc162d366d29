package scenario

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"
)

// Parse reads and validates a scenario file.
func Parse(data []byte) (*Scenario, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if !utf8.Valid(data) {
		return nil, errors.New("the scenario is not UTF-8 text")
	}
	var s Scenario
	decodeErr := json.Unmarshal(data, &s)
	// A later version comes first, as it explains any key or value that this one does not know.
	if err := checkVersion(s.Version); err != nil {
		return nil, err
	}
	if decodeErr != nil {
		return nil, explain(data, decodeErr)
	}
	if err := checkKeys(data, json.NewDecoder(bytes.NewReader(data)), reflect.TypeFor[Scenario]()); err != nil {
		return nil, err
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	return &s, nil
}

// explain rewords an error of encoding/json, which speaks of Go's types and of byte offsets.
func explain(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return errorAt(data, syntax.Offset, "not valid JSON: "+syntax.Error())
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	wanted := map[reflect.Kind]string{
		reflect.Int: "a whole number", reflect.String: "text in quotes", reflect.Slice: "a list", reflect.Struct: "an object",
		reflect.Map: "an object", reflect.Bool: "true or false",
	}[mismatch.Type.Kind()]
	text := fmt.Sprintf("expected %s, found %s", wanted, mismatch.Value)
	if mismatch.Field != "" {
		text = "in " + mismatch.Field + ": " + text
	}
	return errorAt(data, mismatch.Offset, text)
}

func errorAt(data []byte, offset int64, text string) error {
	return fmt.Errorf("line %d: %s", 1+bytes.Count(data[:max(0, offset-1)], []byte("\n")), text)
}

// checkKeys reads a value that is known to fit the type t, and refuses unknown and repeated keys.
// The decoder's own check cannot say where a key is, and lets repeats and other capitals through.
func checkKeys(data []byte, decoder *json.Decoder, t reflect.Type) error {
	token, err := decoder.Token()
	if _, opens := token.(json.Delim); err != nil || !opens {
		return err
	}
	if t.Kind() != reflect.Slice {
		err = checkMembers(data, decoder, t)
	}
	for err == nil && decoder.More() {
		err = checkKeys(data, decoder, t.Elem())
	}
	if err == nil {
		_, err = decoder.Token()
	}
	return err
}

// checkMembers reads the members of a struct, or of a map, which takes any key.
func checkMembers(data []byte, decoder *json.Decoder, t reflect.Type) error {
	seen := map[string]bool{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		member, err := memberType(t, key)
		switch {
		case err != nil:
			return errorAt(data, decoder.InputOffset(), err.Error())
		case seen[key]:
			return errorAt(data, decoder.InputOffset(), fmt.Sprintf("the key %q is given twice", key))
		}
		seen[key] = true
		if err := checkKeys(data, decoder, member); err != nil {
			return err
		}
	}
	return nil
}

func memberType(t reflect.Type, key string) (reflect.Type, error) {
	if t.Kind() == reflect.Map {
		return t.Elem(), nil
	}
	known := keysOf(t)
	if i := slices.Index(known, key); i >= 0 {
		return t.Field(i).Type, nil
	}
	return nil, fmt.Errorf("unknown key %q (a %s has %s)", key, strings.ToLower(t.Name()), list(known))
}

// keysOf returns the JSON key of each field of a struct.
func keysOf(t reflect.Type) []string {
	keys := make([]string, t.NumField())
	for i := range keys {
		keys[i], _, _ = strings.Cut(t.Field(i).Tag.Get("json"), ",")
	}
	return keys
}

// givenKeys returns the JSON keys of a struct's fields that are not empty.
func givenKeys(object any) (given []string) {
	value := reflect.ValueOf(object)
	for i, key := range keysOf(value.Type()) {
		field := value.Field(i)
		isCollection := field.Kind() == reflect.Slice || field.Kind() == reflect.Map
		if !field.IsZero() && (!isCollection || field.Len() > 0) {
			given = append(given, key)
		}
	}
	return given
}
