package scenario

import (
	"strings"
	"testing"
)

func TestPropertiesThatCannotBeSet(t *testing.T) {
	for member, want := range map[string]string{
		`"": "x"`:                         `properties: "" cannot be a property's name`,
		`"a=b": "x"`:                      `properties: "a=b" cannot be a property's name`,
		`"a": "\u0000"`:                   "NUL",
		`"a": 1`:                          "expected text in quotes",
		`"a": "1", "a": "2"`:              "given twice",
		`"java.class.path": "a.jar"`:      "the path of app",
		`"java.system.class.loader": "L"`: "the system loader",
		`"jdk.module.path": "mods"`:       "the JVM itself",
	} {
		if _, err := Parse([]byte(`{"properties": {` + member + `}}`)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", member, err, want)
		}
	}
}
