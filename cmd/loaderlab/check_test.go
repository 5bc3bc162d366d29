package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// firstError returns the code and class of the first finding of check --json, if that is an error.
func firstError(t *testing.T, args string) string {
	t.Helper()
	status, stdout, stderr := command(t, "", "check "+args+" --json")
	var report struct {
		Findings []struct{ Code, Severity, Class string }
	}
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatalf("%s: status %d, %v\n%s", args, status, err, stderr)
	}
	found := len(report.Findings) > 0 && report.Findings[0].Severity == "error"
	if found != (status == statusErrorFound) {
		t.Errorf("%s: status %d with %s", args, status, stdout)
	}
	if !found {
		return ""
	}
	return report.Findings[0].Code + " " + report.Findings[0].Class
}

func TestCheckTakesEachKindOfInput(t *testing.T) {
	enterCase(t, "testdata/check.txtar")
	outside := t.TempDir()
	check(t, os.CopyFS(outside, os.DirFS("lab")))
	check(t, os.Mkdir("links", 0o755))
	check(t, os.Symlink(filepath.Join(outside, "lib/prices.jar"), "links/prices.jar"))
	t.Chdir("lab")
	check(t, os.WriteFile("s.json", []byte(`{"loaders": [{"name": "a", "path": ["tool.jar"]}]}`), 0o644))
	const missing = "missing-class prices.Prices"
	for args, want := range map[string]string{
		"shop.war": "", "broken.war": missing, "broken.war lib/prices.jar": "", outside + "/broken.war": missing,
		"tool.jar": missing, "tool.jar lib/prices.jar": "", "tool.jar:lib/prices.jar": "", "tool.jar lib/*": "", "tool.jar " + outside + "/lib/p*.jar": "",
		"tool.jar ../links": "", outside + "/bundled.jar": "", "lib/prices.jar tool.jar --main=tool.Tool": "",
		"s.json": "", "s.json --main tool.Tool": missing, "--target 8 tool.jar lib": "", "--target 9 shop.war": "class-version shop.Page",
	} {
		if got := firstError(t, args); got != want {
			t.Errorf("%s: the first error is %q, want %q", args, got, want)
		}
	}
	for args, want := range map[string]string{"tool.jar": "prices.Prices", "shop.war": "Laid out for Tomcat 10.1", "--markdown tool.jar": "`prices.Prices`", "--where prices.Prices shop.war": "shop_war/WEB-INF/lib/prices.jar"} {
		if _, stdout, stderr := command(t, "", "check "+args); !strings.Contains(stdout, want) {
			t.Errorf("%s prints:\n%s%s", args, stdout, stderr)
		}
	}
	for args, want := range map[string]string{
		"": "needs a scenario", "nowhere.jar": "no such file", "nowhere.json": "nowhere.json", "tool.jar --main": "needs a value", "--jason tool.jar": "no option",
		"--target 7 tool.jar": "from 8 to 25", "--host jetty tool.jar": "tomcat-9", "--host flink s.json": "takes no host", "--json --markdown tool.jar": "only one",
	} {
		if status, stdout, stderr := command(t, "", "check "+args); status != statusBadInput || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("%s: status %d and %q", args, status, stdout+stderr)
		}
	}
}
