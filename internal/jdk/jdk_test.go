package jdk_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loaderlab/internal/jdk"
)

func fakeJDK(t *testing.T, version, system, modules string) string {
	t.Helper()
	home := t.TempDir()
	release := fmt.Appendf(nil, "JAVA_VERSION=%q\r\nOS_NAME=%q\r\nMODULES=%q\r\n", version, system, modules)
	if err := os.WriteFile(filepath.Join(home, "release"), release, 0o644); err != nil {
		t.Fatal(err)
	}
	return home
}

func TestOnlyALinuxJDK25IsPacked(t *testing.T) {
	linux, mac := fakeJDK(t, "25", "Linux", "jdk.compiler"), fakeJDK(t, "25.0.1", "Darwin", "jdk.compiler")
	for name, test := range map[string]struct{ home, linuxHome, want string }{
		"Linux":             {linux, "", linux},
		"macOS with Linux":  {mac, linux, linux},
		"macOS alone":       {mac, "", "set JDK25_LINUX_HOME"},
		"macOS twice":       {mac, mac, `a JDK for "Darwin"`},
		"another release":   {fakeJDK(t, "21.0.25", "Linux", "jdk.compiler"), "", `is Java "21.0.25"`},
		"a runtime":         {fakeJDK(t, "25", "Linux", "java.base"), "", "needs a full JDK"},
		"some other folder": {t.TempDir(), "", "is not a JDK"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("JDK25_HOME", test.home)
			t.Setenv("JDK25_LINUX_HOME", test.linuxHome)
			found, err := jdk.Find()
			if err == nil {
				found, err = found.Library()
			}
			got := fmt.Sprint(err)
			if err == nil {
				got = found.Home
			}
			if !strings.Contains(got, test.want) {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}
