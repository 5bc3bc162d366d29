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

var update = flag.Bool("update", false, "rewrite the cards in testdata")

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

func newLab(t *testing.T) lab { return newLabOn(t, scenario.Release) }

func newLabOn(t *testing.T, release int) lab {
	if _, err := jdk.HotSpot(release); jdk.CanSkip(err) {
		t.Skip("SKIPPED: ", err)
	}
	l := lab{engine.New(must(library.OpenDir(must(checkout.Path("dist/library/" + library.Folder(release)))))), conformance.NewBuilder(must(jdk.Find()))}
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
func TestCards(t *testing.T) { checkCards(t, scenario.Release, "testdata/cards.txtar") }

func TestCardsOn8(t *testing.T) { checkCards(t, 8, "testdata/cards8.txtar") }

func checkCards(t *testing.T, release int, golden string) {
	l, got := newLabOn(t, release), new(txtar.Archive)
	others := "program-tomcat-webapp-versions spec-initializer-failure spec-unsupported-class-version spec-duplicate-definition spec-wrong-name spec-module-path-access " +
		"tutorial-fake-core-classes tutorial-verify-error tutorial-mapping-loader-interface-twice tutorial-not-found-versus-no-class-def"
	for _, c := range must(conformance.Load()) {
		if !strings.HasPrefix(c.Name, "field-") && !strings.Contains(" "+others+" ", " "+c.Name+" ") {
			continue
		}
		if _, recorded := c.Section(conformance.StdoutSectionOf(release)); !recorded {
			continue
		}
		if _, err := l.builder.Build(c); conformance.Skippable(err) {
			t.Skip(err)
		}
		var text strings.Builder
		cards, _ := l.run(t, c, nil)
		for _, card := range cards {
			fmt.Fprintf(&text, "%s [%s]\n  Why: %s\n  Fix: %s\n", card.Title, card.Code, card.Cause.Titled(release), card.Fix.Titled(release))
		}
		if cards == nil && release == scenario.Release { // some of them work on 8
			t.Errorf("%s has no card", c.Name)
		}
		got.Files = append(got.Files, txtar.File{Name: c.Name, Data: []byte(conformance.Normalize(text.String(), "/lab"))})
	}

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

func TestSwitchingReleaseMendsAScenario(t *testing.T) {
	labs, c := map[int]lab{25: newLab(t), 8: newLabOn(t, 8)}, must(conformance.ReadCase("testdata/releases.txtar"))
	for text, label := range map[string]string{
		`{"java": 8, "loaders": [{"name": "app", "path": ["new"]}], "steps": [{"do": "load", "loader": "app", "class": "New"}]}`: "Switch to Java 25",
		`{"loaders": [{"name": "app", "path": ["old.jar"]}], "steps": [{"do": "main", "loader": "app", "class": "Old"}]}`:        "Switch to Java 8",
		`{"loaders": [{"name": "platform", "path": ["old.jar"]}], "steps": [{"do": "load", "loader": "app", "class": "Old"}]}`:   "Put old.jar on app",
	} {
		s := must(scenario.Parse([]byte(text)))
		cards, _ := labs[s.Release()].run(t, c, s)
		if len(cards) != 1 || cards[0].Change == nil || cards[0].Change.Label != label {
			t.Errorf("%s: got %+v", label, cards)
			continue
		}
		cards[0].Change.Apply(s)
		if cards, status := labs[s.Release()].run(t, c, s); status != 0 || cards != nil {
			t.Errorf("after %q: status %d and %+v", label, status, cards)
		}
	}
}
