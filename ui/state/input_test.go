package state

import (
	"strings"
	"testing"

	"loaderlab/core/archive"
)

func TestPropertiesReachTheLauncher(t *testing.T) {
	s := opened(t)
	s.AddFiles([]archive.File{jar(t, "app.jar", "p.Main")}, nil, "")
	s.Apply(Action{Do: SetProperties, Value: ` -Dz=1  "b=two words" flag url=a=b `})
	if got, want := s.PropertiesText(), `"b=two words" flag= url=a=b z=1`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := strings.Join(s.LauncherArgs(), "|"), "-Db=two words|-Dflag=|-Durl=a=b|-Dz=1|-jar|app.jar"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestInputIsUndoneAndCleared(t *testing.T) {
	s := opened(t)
	for _, c := range []struct {
		action Action
		want   string
	}{
		{Action{Do: SetProperties, Value: "a=1"}, "a=1|"},
		{Action{Do: SetStdin, Value: "x", Typed: true}, "a=1|x"},
		{Action{Do: SetStdin, Value: "xy", Typed: true}, "a=1|xy"},
		{Action{Do: Undo}, "a=1|"},
		{Action{Do: Redo}, "a=1|xy"},
		{Action{Do: Clear}, "|"},
		{Action{Do: Undo}, "a=1|xy"},
	} {
		if s.Apply(c.action); s.PropertiesText()+"|"+s.Stdin != c.want {
			t.Fatalf("after %v: %s|%s, want %s", c.action, s.PropertiesText(), s.Stdin, c.want)
		}
	}
}
