// Package strictjson reads JSON that a person has written, and says on which line a mistake is.
package strictjson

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

// Unmarshal reads UTF-8, with or without a byte-order mark. It fills in what it can, even where it fails.
func Unmarshal[T any](data []byte, value *T) error {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if !utf8.Valid(data) {
		return errors.New("the file is not UTF-8 text")
	}
	if err := json.Unmarshal(data, value); err != nil {
		return explain(data, err)
	}
	return checkKeys(data, json.NewDecoder(bytes.NewReader(data)), reflect.TypeFor[T]())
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
	// Only the keys count: the two implementations of encoding/json differ in whether they add indexes.
	keys := slices.DeleteFunc(strings.Split(mismatch.Field, "."), func(key string) bool { return strings.Trim(key, "0123456789") == "" })
	if len(keys) > 0 {
		text = "in " + strings.Join(keys, ".") + ": " + text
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
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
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
	known := Keys(t)
	if i := slices.Index(known, key); i >= 0 {
		return t.Field(i).Type, nil
	}
	return nil, fmt.Errorf("unknown key %q (a %s has %s)", key, strings.ToLower(t.Name()), strings.Join(known, ", "))
}

// Keys returns the JSON key of each field of a struct.
func Keys(t reflect.Type) []string {
	keys := make([]string, t.NumField())
	for i := range keys {
		keys[i], _, _ = strings.Cut(t.Field(i).Tag.Get("json"), ",")
	}
	return keys
}
