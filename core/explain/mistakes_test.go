//go:build !js

package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"loaderlab/core/explain"
	"loaderlab/core/scenario"
	"loaderlab/internal/conformance"
)

func TestEachMistakeGetsOneCardThatFitsIt(t *testing.T) {
	l, c := newLab(t), must(conformance.ReadCase("testdata/mistakes.txtar"))
	const host = `{"name": "app", "path": ["host.jar"]}, {"name": "kid", "path": ["v1.jar", "db.jar"]}`
	run := func(class string) string {
		return fmt.Sprintf(`{"do": "call", "loader": "a", "class": %q, "method": "run"}`, class)
	}
	call := func(method, args string) string {
		return fmt.Sprintf(`{"do": "call", "loader": "app", "class": "h.Host", "method": %q, "args": [%s]}`, method, args)
	}
	for _, each := range []struct {
		loaders, steps string
		code           explain.Code
		says           string
	}{
		{`{"name": "a", "path": ["v1.jar", "new.jar"]}`, run("b.New"), explain.VersionSkew, "Put v2.jar before v1.jar"},
		{`{"name": "a", "path": ["v1.jar", "new.jar"]}, {"name": "b", "path": ["old.jar", "v1.jar"]}`, run("b.New"), explain.VersionSkew, "Put v2.jar before v1.jar"},
		{`{"name": "a", "path": ["v1.jar", "new.jar", "old.jar"]}`, run("b.New"), explain.VersionDiamond, "lacks void early(), which a.Old uses"},
		{`{"name": "a", "path": ["v2.jar", "old.jar"]}`, run("a.Widen"), explain.VersionSkew, "refuses a.Widen.run, which uses a lib.Part as a lib.Base"},
		{`{"name": "app", "path": ["v1.jar"]}, {"name": "a", "policy": "child-first", "path": ["old.jar"]}`,
			run("a.Give") + `, {"do": "load", "loader": "app", "class": "lib.Base"}`, explain.Constraint, "a already has one from old.jar, so the JVM refuses to let app load another from v1.jar"},
		{`{"name": "app", "path": ["host.jar", "v1.jar"]}, {"name": "a", "policy": "child-first", "path": ["v2.jar"]}`,
			`{"do": "new", "loader": "a", "class": "lib.Part", "as": "x"}, ` + call("copy", `"$x"`), explain.SerialVersion, "the lib.Part that app defined from v1.jar"},
		{host, call("export", "") + "," + call("own", `"lib.Part"`), explain.NotVisible, "Pass kid to h.Host.own"},
		{host, call("withNull", `"h.Host"`), explain.NotVisible, "Pass app instead of null"},
		{host, call("withNull", `"java.sql.Date"`), explain.SkipsPlatform, "Pass platform"},
		{host, call("from", `"file:/lab/classes/c/Loose.class"`), explain.UnreadableEntry, "final slash: classes/."},
		{host, call("from", `"file:/lab/classes"`), explain.UnreadableEntry, "final slash: classes/."},
		{host, call("connect", ""), explain.DriverNotSought, "Make kid the context loader"},
	} {
		cards, _ := l.run(t, c, must(scenario.Parse(fmt.Appendf(nil, `{"loaders": [%s], "steps": [%s]}`, each.loaders, each.steps))))
		var got []string
		for _, card := range cards {
			got = append(got, fmt.Sprint(card.Code, " ", card.Fatal, " ", card.Cause, " ", card.Fix))
		}
		if len(cards) != 1 || cards[0].Code != each.code || !cards[0].Fatal || !strings.Contains(got[0], each.says) {
			t.Errorf("want %s with %q, got %q", each.code, each.says, got)
		}
	}
}
