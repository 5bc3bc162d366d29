package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// makeTree writes files into a new folder. A content that starts with "-> " makes a symbolic link.
func makeTree(t *testing.T, files map[string]string) string {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	for name, content := range files {
		name = filepath.Join(top, name)
		check(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			check(t, os.Symlink(strings.Replace(target, "TOP", top, 1), name))
		} else {
			check(t, os.WriteFile(name, []byte(content), 0o644))
		}
	}
	return top
}

func TestTheGuestGetsWhatIsNamedAndNoMore(t *testing.T) {
	top := makeTree(t, map[string]string{
		"work/own.jar": "own", "work/linked.jar": "-> TOP/share/x.jar", "work/shared": "-> ../share", "work/leak": "-> ../secret",
		"share/x.jar": "-> x-1.jar", "share/x-1.jar": "x", "share/notes": "notes", "classes/p/A.class": "A", "secret": "secret",
	})
	for _, c := range []struct{ named, opened, want string }{
		{"own.jar", "own.jar", "/lab/own.jar"},
		{"TOP/work/own.jar", "TOP/work/own.jar", "/lab/own.jar"},
		{"TOP/work", "TOP/work/own.jar", "/lab/own.jar"},
		{"linked.jar", "linked.jar", "TOP/share/x-1.jar"},
		{"shared/x.jar", "shared/x.jar", "TOP/share/x-1.jar"},
		{"TOP/share/x.jar", "TOP/share/x.jar", "TOP/share/x-1.jar"},
		{"../share/*", "../share/x.jar", "TOP/share/x-1.jar"},
		{"../classes/", "../classes/p/A.class", "TOP/classes/p/A.class"},
		{"../classes/p/..", "../classes/p/../p/A.class", "TOP/classes/p/A.class"},
		{"TOP/classes/../share/x-1.jar", "TOP/classes/../share/x-1.jar", "TOP/share/x-1.jar"},
		{"missing", "own.jar", "/lab/own.jar"},
	} {
		at := strings.NewReplacer("TOP", top).Replace
		host, err := newHostFiles(filepath.Join(top, "work"))
		check(t, err)
		check(t, host.give([]string{at(c.named)}))
		got, err := host.guest.Realpath(at(c.opened))
		if _, readErr := host.guest.ReadFile(at(c.opened)); got != at(c.want) || readErr != nil {
			t.Errorf("given %s, %s is %q: %v, %v", c.named, c.opened, got, err, readErr)
		}
		for _, hidden := range []string{"leak", "../secret", "TOP/secret", "shared/notes", "TOP/share/notes", "../classes/../secret"} {
			if _, err := host.guest.ReadFile(at(hidden)); err == nil {
				t.Errorf("given %s, the guest can read %s", c.named, hidden)
			}
		}
		host.close()
	}
}
