package state

import (
	"slices"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
)

func do(s *State, actions ...Action) {
	for _, action := range actions {
		s.Apply(action)
	}
}

func TestEveryEditIsUndoneAndRedone(t *testing.T) {
	s := opened(t)
	seen := []string{outline(s)}
	s.AddFiles([]archive.File{jar(t, "lib.jar", "")}, nil, "b")
	for _, action := range []Action{
		{Do: AddLoader}, {Do: SetParent, Name: "b", Value: "app"}, {Do: TakeFile, Name: "a"}, {Do: RemoveLoader, Name: "a"},
		{Do: RemoveFile, Name: "lib.jar"}, {Do: AddStep, Name: scenario.Load}, {Do: Clear},
	} {
		seen = append(seen, outline(s))
		do(s, action, Action{Do: SetParent, Name: "app", Value: "b"}) // a refusal is no edit
	}
	last := outline(s)
	for _, want := range slices.Backward(seen) {
		s.Apply(Action{Do: Undo})
		expect(t, s, want)
	}
	if s.CanUndo() || s.Origin != FromExample {
		t.Error("undo did not end at the untouched example")
	}
	for _, want := range append(seen[1:], last) {
		s.Apply(Action{Do: Redo})
		expect(t, s, want)
	}
	if do(s, Action{Do: Undo}, Action{Do: AddLoader}); s.CanRedo() {
		t.Error("an edit left something to redo")
	}
}

func TestTypingInOneFieldIsOneEdit(t *testing.T) {
	s := opened(t)
	for _, text := range []string{"q", "q ", "q.C"} {
		s.Apply(Action{Do: EditStep, Name: "class", Value: text, Typed: true})
	}
	s.Apply(Action{Do: Undo})
	expect(t, s, example)
}

func TestEditsRerunOnlyAfterAQuickRun(t *testing.T) {
	edit := Action{Do: AddLoader}
	ran := func(quick bool) *State {
		s := opened(t)
		s.Apply(Action{Do: StartRun})
		s.Finish(7, "")
		s.Timed(quick)
		return s
	}
	for name, s := range map[string]*State{"no run": opened(t), "a slow run": ran(false)} {
		if s.Apply(edit); s.Rerun.Due {
			t.Errorf("due after %s", name)
		}
	}
	s := ran(true)
	do(s, edit, edit)
	if s.StartRerun(); s.Run.Phase != Running || s.WithHeldRun().Run.ExitCode != 7 {
		t.Error("the rerun did not start behind the earlier results")
	}
	if s.Apply(Action{Do: AddStep, Name: scenario.Load}); s.Rerun.Due || s.Holding() {
		t.Error("due with an incomplete step")
	}
	if s.Apply(Action{Do: Undo}); !s.Rerun.Due {
		t.Error("not due once the steps are complete")
	}
	if s.AddFiles([]archive.File{jar(t, "app.jar", "p.Main")}, nil, ""); s.Rerun.Due {
		t.Error("a new program starts unasked")
	}
}
