//go:build !js

package explain_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"loaderlab/core/engine"
	"loaderlab/core/explain"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

var update = flag.Bool("update", false, "rewrite testdata/cards.txtar")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type lab struct {
	engine  *engine.Engine
	builder *conformance.Builder
}

func newLab(t *testing.T) lab {
	l := lab{engine.New(must(library.OpenDir(must(checkout.Path("dist/library"))))), conformance.NewBuilder(must(jdk.Find()))}
	t.Cleanup(func() {
		l.engine.Close()
		l.builder.Close()
	})
	return l
}

// run returns the cards for a case's own command line, or for a scenario on its files.
func (l lab) run(t *testing.T, c *conformance.Case, s *scenario.Scenario) (cards []*explain.Card, status int) {
	var log trace.Log
	job := engine.Job{Files: guestos.NewFS(), Args: c.Args, Scenario: s, Trace: log.Append}
	if err := job.Files.Mount("/lab", os.DirFS(must(l.builder.Build(c))), "."); err != nil {
		t.Fatal(err)
	}
	status = must(l.engine.Run(t.Context(), job))
	return explain.Cards(&log, job.Files, s), status
}

// Each field case states its cause and fix in its header, which its cards here must agree with.
func TestCards(t *testing.T) {
	l, got := newLab(t), new(txtar.Archive)
	others := "program-tomcat-webapp-versions spec-initializer-failure spec-unsupported-class-version spec-duplicate-definition spec-wrong-name spec-module-path-access " +
		"tutorial-fake-core-classes tutorial-verify-error tutorial-mapping-loader-interface-twice tutorial-not-found-versus-no-class-def"
	for _, c := range must(conformance.Load()) {
		if !strings.HasPrefix(c.Name, "field-") && !strings.Contains(" "+others+" ", " "+c.Name+" ") {
			continue
		}
		if _, err := l.builder.Build(c); conformance.Skippable(err) {
			t.Skip(err)
		}
		var text strings.Builder
		cards, _ := l.run(t, c, nil)
		for _, card := range cards {
			fmt.Fprintf(&text, "%s [%s]\n  Why: %s\n  Fix: %s\n", card.Title, card.Code, card.Cause, card.Fix)
		}
		if cards == nil {
			t.Errorf("%s has no card", c.Name)
		}
		got.Files = append(got.Files, txtar.File{Name: c.Name, Data: []byte(conformance.Normalize(text.String(), "/lab"))})
	}
	const golden = "testdata/cards.txtar"
	if *update {
		must(0, os.WriteFile(golden, txtar.Format(got), 0o644))
	}
	if diff := cmp.Diff(string(must(os.ReadFile(golden))), string(txtar.Format(got))); diff != "" {
		t.Errorf("the cards differ from %s; -update rewrites it:\n%s", golden, diff)
	}
}

func TestANullParentLosesThePlatform(t *testing.T) {
	s := must(scenario.Parse([]byte(`{"loaders": [{"name": "a", "parent": "bootstrap"}], "steps": [{"do": "load", "loader": "a", "class": "java.sql.Date"}]}`)))
	if cards, _ := newLab(t).run(t, must(conformance.ReadCase("testdata/plugins.txtar")), s); len(cards) != 1 || cards[0].Code != explain.SkipsPlatform {
		t.Errorf("got %+v", cards)
	}
}

func TestEachOfferedChangeMendsItsScenario(t *testing.T) {
	l, c := newLab(t), must(conformance.ReadCase("testdata/plugins.txtar"))
	const cast = `{"do": "new", "loader": "a", "class": "p.Impl", "as": "x"}, {"do": "cast", "value": "x", "loader": "%s", "class": "%s"}`
	for _, each := range []struct {
		code                  explain.Code
		loaders, steps, label string
	}{
		{explain.NamesakeCast, `{"name": "app", "path": ["api.jar"]}, {"name": "a", "path": ["impl.jar"]}, {"name": "b", "path": ["impl.jar"]}`,
			fmt.Sprintf(cast, "b", "p.Impl"), "Share impl.jar through app"},
		{explain.NamesakeCast, `{"name": "app", "path": ["api.jar"]}, {"name": "a", "policy": "child-first", "path": ["impl.jar", "api.jar"]}`,
			fmt.Sprintf(cast, "app", "api.Tool"), "Share api.jar through app"},
		{explain.NotVisible, `{"name": "a", "path": ["impl.jar"]}, {"name": "b", "path": ["api.jar"]}`,
			`{"do": "load", "loader": "a", "class": "p.Impl"}`, "Put api.jar on a"},
		{explain.VersionSkew, `{"name": "a", "path": ["old-api.jar", "impl.jar", "api.jar"]}`,
			`{"do": "call", "loader": "a", "class": "p.Impl", "method": "version"}`, "Put api.jar first on a"},
	} {
		s := must(scenario.Parse(fmt.Appendf(nil, `{"loaders": [%s], "steps": [%s]}`, each.loaders, each.steps)))
		cards, _ := l.run(t, c, s)
		if len(cards) == 0 || cards[0].Code != each.code || !cards[0].Fatal || cards[0].Change == nil || cards[0].Change.Label != each.label {
			t.Errorf("%s: got %+v", each.label, cards)
			continue
		}
		cards[0].Change.Apply(s)
		if cards, status := l.run(t, c, s); status != 0 || cards != nil {
			t.Errorf("after %q: status %d and %+v", each.label, status, cards)
		}
	}
}
