package main

import (
	"os"
	"strings"
	"testing"
)

func TestRunAndExportSetProperties(t *testing.T) {
	enterLab(t)
	check(t, os.WriteFile("lab/properties.json", []byte(`{
		"properties": {"greeting": "a=b c", "user.language": "fr"},
		"steps": [
			{"do": "call", "loader": "app", "class": "java.lang.System", "method": "getProperty", "args": ["greeting"]},
			{"do": "call", "loader": "app", "class": "java.util.Locale", "method": "getDefault", "as": "locale"},
			{"do": "call", "value": "locale", "method": "getLanguage"}
		]}`), 0o644))
	exported := exportAndRun(t, "lab/properties.json", "out")
	if exported.Status != 0 || !strings.Contains(exported.Stdout, "a=b c") || !strings.Contains(exported.Stdout, "fr\n") {
		t.Errorf("the export gave %+v", exported)
	}
	if status, stdout, stderr := command(t, "", "run lab/properties.json"); status != 0 || !strings.HasPrefix(stdout, exported.Stdout) {
		t.Errorf("run gave status %d and\n%s%s\nthe export\n%s", status, stdout, stderr, exported.Stdout)
	}
}
