package state

import (
	"encoding/json"
	"slices"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
)

func TestEachKindOfLoaderCanBeDeclared(t *testing.T) {
	kind := func(kind Kind) Action { return Action{Do: SetKind, Value: string(kind)} }
	set := func(key, text string) Action { return Action{Do: SetKey, Key: key, Value: text} }
	add := func(key, name string) Action { return Action{Do: AddRow, Key: key, Value: name} }
	childFirst := Action{Do: SetPolicy, Value: "child-first"}
	for want, actions := range map[string][]Action{
		`"policy":"child-first","shared":["api","spi"],"eager":["p"]`:              {childFirst, set("shared", "api, spi,"), set("eager", " p")},
		`"policy":"parent-first"`:                                                  {childFirst, set("shared", "api"), {Do: SetPolicy, Value: "parent-first"}},
		`"imports":{"p":"a"},"table":{"C":"c.bin"}`:                                {add("imports", "p"), add("imports", "o"), {Do: RemoveRow, Key: "imports"}, add("table", "C"), set("table", "c.bin")},
		`"places":[{"ask":"loader","loader":"app","only":["p"]},{"ask":"parent"}]`: {kind(ByPlaces), {Do: RaisePlace, Index: 1}, set("ask", "app"), set("only", "p")},
		`"path":["http://localhost/"]`:                                             {add("serve", "http://localhost/"), set("serve", "site")},
		`"modules":["m"]`:                                                          {childFirst, kind(ModuleLayer), set("modules", "m")},
		`"class":"L","from":"a","args":["x y"]`:                                    {kind(OwnClass), set("class", "L"), set("from", "a"), set("args", `"x y"`)},
	} {
		s := opened(t)
		for _, action := range append([]Action{{Do: OpenSettings}}, actions...) {
			action.Name = "b"
			s.Apply(action)
		}
		got, _ := json.Marshal(s.Scenario.Loader("b"))
		if err := s.Scenario.Validate(); err != nil || string(got) != `{"name":"b","parent":"a",`+want+"}" {
			t.Errorf("want %s, got %s, %v", want, got, err)
		}
	}
}

func TestTheSystemLoaderTakesNoPathOrParent(t *testing.T) {
	s := opened(t)
	do(s, Action{Do: SetKind, Name: "a", Value: string(SystemLoader)}, Action{Do: SetKey, Name: "a", Key: "class", Value: "L"},
		Action{Do: PutFile, Name: "plugin.jar", Value: "a"}, Action{Do: SetParent, Name: "a", Value: "platform"})
	if err := s.Scenario.Validate(); err != nil || s.Scenario.SystemLoader() == nil {
		t.Error(s.Scenario, err)
	}
}

func TestARenameReachesImportsAndComparisons(t *testing.T) {
	s := opened(t)
	do(s, Action{Do: OpenSettings, Name: "b"}, Action{Do: AddRow, Name: "b", Key: "imports", Value: "p"}, Action{Do: AddStep, Name: scenario.Compare},
		Action{Do: EditStep, Index: 1, Name: "other", Value: "a"}, Action{Do: StartRename, Name: "a"}, Action{Do: Rename, Name: "a", Value: "c"})
	if s.Scenario.Loader("b").Imports["p"] != "c" || s.Scenario.Steps[1].Other != "c" {
		t.Error(s.Scenario)
	}
}

func TestAnEntryGoesBeforeItsSlot(t *testing.T) {
	for slot, want := range [][]string{{"1", "2", "3"}, {"2", "1", "3"}, {"1", "2", "3"}, {"1", "2", "3"}, {"1", "3", "2"}, {"1", "2", "3"}} {
		s := opened(t)
		s.AddFiles([]archive.File{jar(t, "1", ""), jar(t, "2", ""), jar(t, "3", "")}, nil, "b")
		s.Apply(Action{Do: MoveEntry, Name: "b", Index: 1, Value: "b", Slot: slot})
		if got := s.Scenario.Loader("b").Path; !slices.Equal(got, want) {
			t.Errorf("slot %d: %v", slot, got)
		}
	}
}

func TestEveryStepCanBeCompleted(t *testing.T) {
	for _, action := range scenario.AllActions() {
		s := opened(t)
		s.Apply(Action{Do: AddStep, Value: action})
		required, _ := s.Scenario.Steps[1].Keys()
		for _, key := range required {
			if key == "reference" {
				s.Apply(Action{Do: EditStep, Index: 1, Name: key, Value: "new p.C"})
			} else if !slices.Contains([]string{"loader", "other", "value"}, key) {
				s.Apply(Action{Do: EditStep, Index: 1, Name: key, Value: key})
			}
		}
		if err := s.Scenario.Validate(); err != nil {
			t.Error(err)
		}
	}
}
