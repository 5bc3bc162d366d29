package scenario

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const example = `{
  "version": 1, "java": 25,
  "loaders": [{"name": "app", "path": ["host.jar", "lib"]}, {"name": "b", "parent": "a"}, {"name": "a"}],
  "steps": [
    {"do": "new", "loader": "a", "class": "p.Impl", "args": ["$$1"], "as": "x"},
    {"do": "cast", "value": "x", "loader": "b", "class": "p.Impl"},
    {"do": "call", "value": "x", "method": "equals", "args": ["$x"]},
    {"do": "main", "loader": "app", "class": "Main", "args": ["$y"]}
  ]
}`

func TestParseAndWriteBack(t *testing.T) {
	s, err := Parse([]byte("\uFEFF" + strings.ReplaceAll(example, "\n", "\r\n")))
	check(t, err)
	written, err := json.Marshal(s)
	check(t, err)
	again, err := Parse(written)
	check(t, err)
	if !reflect.DeepEqual(s, again) || s.ClassPath() != "host.jar:lib" {
		t.Errorf("got %s with the class path %s", written, s.ClassPath())
	}
	for i, want := range []string{`x = new p.Impl("$1") in a`, "cast x to p.Impl in b", "x.equals(x)", `Main.main("$y") in app`} {
		if got := s.Steps[i].Describe(); got != want {
			t.Errorf("step %d is described as %s", i+1, got)
		}
	}
}

func TestErrorsSayWhere(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{example, "", "line 1: not valid JSON"},
		{example, "[]", "line 1: expected an object, found array"},
		{example, "\xff\xfe{", "not UTF-8"},
		{`"as": "x"},`, `"as": "x"}`, "line 6: not valid JSON"},
		{`"parent"`, `"Parent"`, `line 3: unknown key "Parent" (a loader has name, parent, policy, path, `},
		{`"method"`, `"value": "x", "method"`, `line 7: the key "value" is given twice`},
		{`["$x"]`, `[1]`, "line 7: in steps.args: expected text in quotes, found number"},
		{`"version": 1`, `"steps": 1, "lessons": [], "version": 2`, "has version 2"},
		{`25`, `11`, "asks for Java 11"},
		{`{"name": "a"}`, `{"name": "a"}, {"name": "b"}`, `loader 4: there is already a loader named "b"`},
		{`{"name": "a"}`, `{"name": "a"}, {}`, "loader 4: a loader needs a name"},
		{`{"name": "a"}`, `{"name": "c"}`, `loader 2: the parent of b, "a", is not a loader`},
		{`{"name": "a"}`, `{"name": "a", "parent": "b"}`, "loader 2: a cannot be the parent of b: a request would go round the cycle b → a → b"},
		{`{"name": "a"}`, `{"name": "a", "parent": "a"}`, "loader 3: a cannot be its own parent"},
		{`{"name": "a"}`, `{"name": "a", "policy": "last"}`, `loader 3: unknown policy "last"`},

		{`"name": "app"`, `"name": "app", "parent": "a"`, "loader 1: app is the JDK's own loader"},
		{`"lib"`, `"a:b"`, `loader 1: "a:b" cannot be on app's path`},
		{`"do": "cast"`, `"do": "throw"`, `step 2: "do" is "throw"`},
		{`"loader": "b"`, `"loader": "c"`, `step 2: there is no loader named "c"`},
		{`"class": "Main", `, ``, `step 4: main needs "class"`},
		{`"do": "new"`, `"do": "load"`, `step 1: this load takes no "as"`},
		{`{"name": "a"}`, `{"name": "a", "shared": ["api"]}`, "loader 3: a is parent-first"},
		{`{"name": "a"}`, `{"name": "a", "eager": ["p.*"]}`, `loader 3: "p.*" is not the name of a package`},
		{`{"name": "a"}`, `{"name": "a", "imports": {"p": "c"}}`, `loader 3: the import of p: there is no loader named "c"`},
		{`{"name": "a"}`, `{"name": "a", "imports": {"p": "b", "p": "b"}}`, `line 3: the key "p" is given twice`},
		{`{"name": "a"}`, `{"name": "a", "imports": ["p"]}`, "line 3: in loaders.imports: expected an object"},
		{`{"name": "a"}`, `{"name": "a", "imports": {"p": "b"}}`, "a request for p could go round the cycle a → b → a"},
		{`{"name": "a"}`, `{"name": "a", "places": [{"ask": "b"}]}`, `loader 3: place 1: "ask" is "b"`},
		{`{"name": "a"}`, `{"name": "a", "places": [{"ask": "loader"}]}`, `place 1: it names no "loader"`},
		{`{"name": "a"}`, `{"name": "a", "policy": "child-first", "places": [{"ask": "path"}]}`, `with places takes no "policy"`},
		{`{"name": "a"}`, `{"name": "a", "class": "L", "from": "b"}`, "the loaders b → a → b each need the next"},
		{`{"name": "a"}`, `{"name": "a", "system": true}`, `loader 3: system loader needs "class"`},
		{`{"name": "a"}`, `{"name": "a", "modules": ["m"], "eager": ["p"]}`, `this module layer takes no "eager"`},
		{`{"name": "a"}`, `{"name": "a", "path": ["http://localhost/"]}`, `lies under none of the addresses in "serve"`},
		{`"name": "app"`, `"name": "app", "eager": ["p"]`, `loader 1: this built-in loader takes no "eager"`},
		{`"java": 25`, `"serve": {"http://localhost.example/": "site"}`, "must start with http://localhost or"},
		{`"java": 25`, `"serve": {"http://localhost/java": "site"}`, "must end with a slash"},
		{`"steps": [`, `"steps": [{"do": "drop", "loader": "app"},`, "step 1: cannot drop app"},
		{`"steps": [`, `"steps": [{"do": "drop", "loader": "a"},`, "step 2: an earlier step drops a"},
		{`"steps": [`, `"steps": [{"do": "replace", "file": "lib/v1", "with": "lib"},`, "one holds the other"},
		{`"steps": [`, `"steps": [{"do": "forName", "initialize": "no"},`, "expected true or false"},
		{`"$$1"`, `"$x"`, `step 1: no earlier step keeps a value named "x"`},
	} {
		_, err := Parse([]byte(strings.Replace(example, c.old, c.changed, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s\n got %v\nwant %s", c.changed, err, c.want)
		}
	}
}

func TestCheckParent(t *testing.T) {
	s, err := Parse([]byte(example))
	check(t, err)
	for change, allowed := range map[[2]string]bool{
		{"b", "bootstrap"}: true, {"a", "platform"}: true, {"a", "b"}: false, {"app", "a"}: false, {"a", "gone"}: false,
	} {
		if err := s.CheckParent(change[0], change[1]); (err == nil) != allowed {
			t.Errorf("%v: %v", change, err)
		}
	}
}

func TestSearchOrder(t *testing.T) {
	l := Loader{Policy: NoDelegation, Shared: []string{"api"}, Imports: map[string]string{"lib": "a", "lib.Log": "b"}}
	for class, want := range map[string]string{
		"java.util.List": "parent", "javax.Extra": "path", "api.spi.Hook": "parent path",
		"lib.Logger": "a", "lib.Log": "b", "lib.Log$Level": "b", "library.Book": "path",
	} {
		var asked []string
		for _, place := range l.SearchOrder() {
			if place.Covers(class) {
				asked = append(asked, cmp.Or(place.Loader, string(place.Ask)))
			}
		}
		if got := strings.Join(asked, " "); got != want {
			t.Errorf("for %s it asks %s, not %s", class, got, want)
		}
	}
}
