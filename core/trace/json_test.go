package trace

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

// filled sets every field, so that one added to Event and forgotten in AppendJSON fails the test.
func filled(text string) Event {
	var e Event
	for _, field := range reflect.ValueOf(&e).Elem().Fields() {
		switch field.Kind() {
		case reflect.String:
			field.SetString(text)
		case reflect.Slice:
			field.Set(reflect.ValueOf([]string{text, text}))
		case reflect.Bool:
			field.SetBool(true)
		default:
			field.SetInt(-42)
		}
	}
	return e
}

func members(t *testing.T, line []byte) map[string]any {
	t.Helper()
	var decoded map[string]any
	if err := json.Unmarshal(line, &decoded); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return decoded
}

func FuzzAppendJSONAgreesWithEncodingJSON(f *testing.F) {
	for _, text := range []string{"", "p.Main", "\"\\\n\r\t\x00\x1f\x7f", "<b>&", "é类😀\u2028\u2029\ufffd", "\xff\xc3(\xed\xa0\x80"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range []Event{filled(text), {Kind: Output, Text: text}} {
			want, err := json.Marshal(e)
			if err != nil {
				t.Fatal(err)
			}
			got := e.AppendJSON(nil)
			if !reflect.DeepEqual(members(t, got), members(t, want)) || strings.ContainsAny(string(got), "\n\r\u2028") {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		}
	})
}

func TestDefineAlwaysHasItsMembers(t *testing.T) {
	e := Event{Kind: Define}
	if got, want := string(e.AppendJSON([]byte("> "))), `> {"event":"define","class":"","loader":"","source":""}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
