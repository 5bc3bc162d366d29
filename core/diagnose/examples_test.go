package diagnose_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/base64"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"loaderlab/core/diagnose"
	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
)

const manual = "../../docs/findings.md"

// An example is a heading, a block with a command or a scenario, and a block with what is printed for that.
var example = regexp.MustCompile("(?m)^### (.+)\n(?:[^#`\n].*\n|`[^`].*\n|\n)*```(?:sh|json)\n([^`]+)```\n\n````?text\n((?s:.*?))^````?\n")

// jarOf packs names and contents as they come, with none of the jar tool's care.
func jarOf(t testing.TB, entries ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for pair := range slices.Chunk(entries, 2) {
		must(io.WriteString(must(archive.Create(pair[0]))(t), pair[1]))(t)
	}
	check(t, archive.Close())
	return packed.Bytes()
}

func unzip(t testing.TB, jar []byte) *zip.Reader {
	return must(zip.NewReader(bytes.NewReader(jar), int64(len(jar))))(t)
}

func shopFiles(t testing.TB) files {
	all := build(t, newBuilder(t), must(conformance.ReadCase("testdata/shop.txtar"))(t))
	const name, folder, manifest = "prices/Prices.class", "prices/", "META-INF/MANIFEST.MF"
	class := func(jar string) string { return string(must(fs.ReadFile(unzip(t, all[jar]), name))(t)) }
	prices := class("prices-2.jar")
	signer := map[string]string{}
	for _, file := range must(txtar.ParseFile(must(checkout.Path("testdata/conformance/cases/field-stale-signature-in-fat-jar.txtar"))(t)))(t).Files {
		signer[file.Name] = string(file.Data)
	}
	block := must(base64.StdEncoding.DecodeString(signer["dependency/VENDOR.RSA.base64"]))(t)

	all["windows.jar"] = jarOf(t, `prices\Prices.class`, prices)
	all["flat.jar"] = jarOf(t, name, prices)
	all["twice.jar"] = jarOf(t, folder, "", name, class("prices-1.jar"), name, prices)
	all["garbled.jar"] = jarOf(t, folder, "", name, prices[:len(prices)/2])
	all["launcher.jar"] = jarOf(t, manifest, "Manifest-Version: 1.0\nClass-Path: prices-2.jar")
	all["merged.jar"] = jarOf(t, manifest, "Manifest-Version: 1.0\nCreated-By: a merge\n\n", "META-INF/VENDOR.SF", signer["dependency/VENDOR.SF"],
		"META-INF/VENDOR.RSA", string(block), folder, "", name, prices)
	all["fat.jar"] = jarOf(t, "lib/prices.jar", string(all["prices-2.jar"]))
	all["cut.jar"] = all["prices-2.jar"][:len(all["prices-2.jar"])-30]
	all["page.jar"], all["empty.jar"] = []byte("<html>Not found</html>"), []byte{}
	all["SCRIPT.JAR"] = append([]byte("#!/bin/sh\nexec java -jar \"$0\"\n"), all["prices-2.jar"]...)
	all["rotten.jar"] = jarOf(t, folder, "", name, prices)
	start := must(unzip(t, all["rotten.jar"]).File[1].DataOffset())(t)
	all["rotten.jar"][start] = 0xff // no kind of block starts so
	return all
}

// runExamples checks each example of a page against what print makes of its report, and returns their headings.
func runExamples(t *testing.T, page string, print func(t *testing.T, heading string, report *diagnose.Report) string) (headings []string) {
	e, guest, text := newEngine(t), shopFiles(t).guest(t), string(must(os.ReadFile(page))(t))
	matches := example.FindAllStringSubmatchIndex(text, -1)
	if count := strings.Count(text, "```text\n"); len(matches) != count {
		t.Errorf("%s has %d reports, of which %d are in the form of an example", page, count, len(matches))
	}
	for _, at := range slices.Backward(matches) {
		heading, input, want := strings.Trim(text[at[2]:at[3]], "`"), strings.TrimPrefix(text[at[4]:at[5]], "loaderlab check "), text[at[6]:at[7]]
		headings = append(headings, heading)
		t.Run(heading, func(t *testing.T) {
			check(t, e.Prepare())
			var got string
			if rest, isSearch := strings.CutPrefix(input, "--where "); isSearch {
				name, rest, _ := strings.Cut(rest, " ")
				got = must(e.Where(t.Context(), requestFor(t, guest, rest), name))(t).Text()
			} else {
				report := reportOn(t, e, guest, input)
				got = print(t, heading, report)
				for _, f := range report.Findings {
					prove(t, e, requestFor(t, guest, input), f)
					mend(t, e, requestFor(t, guest, input), f)
				}
			}
			if text = text[:at[6]] + got + text[at[7]:]; got != want && !*record {
				t.Errorf("%s has\n%s\nand this is printed (-record stores it):\n%s", page, want, got)
			}
		})
	}
	if *record {
		check(t, os.WriteFile(page, []byte(text), 0o644))
	}
	return headings
}

// lastOutcome runs a scenario, and returns the end of the step that fails first, or else of the last.
func lastOutcome(t *testing.T, e *engine.Engine, guest *guestos.FS, s *scenario.Scenario) (end trace.Event) {
	check(t, e.Prepare())
	must(e.Run(t.Context(), engine.Job{Scenario: s, Files: guest, Trace: func(event trace.Event) {
		if event.Kind == trace.StepEnd && (end.OK || end.Error == "") {
			end = event
		}
	}}))(t)
	return end
}

// prove has the VM take a finding's steps.
func prove(t *testing.T, e *engine.Engine, request diagnose.Request, f *diagnose.Finding) {
	if request.Scenario.Steps = f.Proof; len(f.Proof) == 0 {
		return
	}
	end := lastOutcome(t, e, request.Files, request.Scenario)
	switch shown := strings.ReplaceAll(conformance.Normalize(end.Thrown(), "/lab"), " @HASH", ""); f.Proof[0].Do {
	case scenario.Compare:
		if !strings.Contains(end.Text, "different classes") {
			t.Errorf("the proof of %q gives %+v", f.Title, end)
		}
	case scenario.Resources:
		if slices.ContainsFunc(f.Jars, func(jar string) bool { return !strings.Contains(end.Text, jar) }) {
			t.Errorf("the proof of %q gives %+v", f.Title, end)
		}
	default:
		if end.OK || shown != conformance.Normalize(f.Throws, "/lab") {
			t.Errorf("the proof %+v gives\n%sand the prediction is\n%s", f.Proof, shown, f.Throws)
		}
	}
}

// mend makes a finding's change. The finding must go, and an error must leave the steps to succeed.
func mend(t *testing.T, e *engine.Engine, request diagnose.Request, f *diagnose.Finding) {
	if f.Change == nil {
		return
	}
	f.Change.Apply(request.Scenario)
	after := must(e.Check(t.Context(), request))(t)
	if slices.ContainsFunc(after.Findings, func(left *diagnose.Finding) bool { return left.Code == f.Code && left.Class == f.Class }) {
		t.Errorf("%q leaves\n%s", f.Change.Label, after.Text())
	}
	if f.Severity == diagnose.Error && len(request.Scenario.Steps) > 0 && f.Class != "java.sql.Driver" { // the toy driver connects to nothing
		if end := lastOutcome(t, e, request.Files, request.Scenario); !end.OK {
			t.Errorf("after %q the run fails with %s", f.Change.Label, end.Thrown())
		}
	}
}

func TestEachCodeHasAnExampleInTheManual(t *testing.T) {
	headings := runExamples(t, manual, func(t *testing.T, code string, report *diagnose.Report) string {
		if len(report.Findings) == 0 || string(report.Findings[0].Code) != code {
			t.Errorf("that is not the first finding:\n%s", report.Text())
		}
		first := diagnose.Report{Findings: report.Findings[:min(1, len(report.Findings))], Target: report.Target}
		text, _, _ := strings.Cut(first.Text(), first.Summary())
		return strings.TrimSpace(text) + "\n"
	})
	codes := regexp.MustCompile(`Code = "(.+)"`).FindAllSubmatch(must(os.ReadFile("finding.go"))(t), -1)
	for _, code := range codes {
		if !slices.Contains(headings, string(code[1])) {
			t.Errorf("%s has no example of %s", manual, code[1])
		}
	}
	if len(codes) == 0 {
		t.Error("finding.go declares no code")
	}
}

// Each heading starts with the severity and code of the first finding, or with "nothing".
func TestVariants(t *testing.T) {
	runExamples(t, "testdata/variants.md", func(t *testing.T, heading string, report *diagnose.Report) string {
		var first string
		for _, f := range report.Findings {
			first = cmp.Or(first, string(f.Severity)+" "+string(f.Code))
		}
		if !strings.HasPrefix(heading, cmp.Or(first, "nothing")+":") {
			t.Errorf("the report is\n%s", report.Text())
		}
		_, findings, _ := strings.Cut(report.Markdown(), "\n\n")
		return strings.ReplaceAll(strings.ReplaceAll(findings, "\n\n", "\n"), "### ", "")
	})
}
