package diagnose_test

import (
	"slices"
	"testing"

	"loaderlab/core/diagnose"
	"loaderlab/core/engine"
)

// The causes of these lie in what the program does as it runs.
var causedByRunning = []string{
	"field-class-needed-after-loader-closed", "field-common-pool-loses-context-loader", "field-static-init-deadlock", "field-thread-local-pins-undeployed-app",
}

// fieldCauses has each way in which a user might give a case's files, with the first finding for that.
var fieldCauses = map[string]map[string]string{
	"field-app-loader-cast-to-urlclassloader": {"app.jar": "error app-loader-cast Main"},
	"field-cache-deserializes-into-wrong-loader": {
		`{"loaders": [{"name": "app", "path": ["restarter.jar", "cache.jar", "classes"]},
			{"name": "restart", "policy": "child-first", "path": ["classes"], "entries": ["shop.App"]}]}`: "warning twin-types shop.Cart",
	},
	"field-class-file-under-wrong-name": {
		"--main report.PDFWriter report.jar":     "error near-miss report.PDFWriter",
		"--main report.PDFWriter caseless":       "error wrong-path report.PDFWriter",
		"--main PdfWriter classes/report":        "error wrong-path PdfWriter",
		"--main report.PdfWriter classes/report": "error wrong-path report.PdfWriter",
		"classes/report":                         "warning wrong-path report.PdfWriter",
	},
	"field-executable-jar-used-as-library": {
		"--main Main tool service.jar": "error packed-for-launch service.Service",
		"tool service.jar":             "error packed-for-launch service.Service",
	},
	"field-failed-initializer-hides-version-skew": {
		"--main Main app.jar client.jar json-2.jar": "error missing-member json.Naming",
		"app.jar client.jar json-2.jar":             "error missing-member json.Naming",
		"client.jar json-2.jar":                     "warning missing-member json.Naming",
	},
	"field-jar-without-directory-entries": {"flat.jar": "note no-directory-entries "},
	"field-jdbc-driver-in-sibling-loader": {
		`{"loaders": [{"name": "driver", "path": ["toydb.jar"]},
			{"name": "connector", "path": ["connector.jar"], "entries": ["connector.Connector"]}]}`: "error provider-not-visible java.sql.Driver",
		`{"loaders": [{"name": "driver", "path": ["toydb.jar"]}, {"name": "connector", "path": ["connector.jar"]}]}`: "warning provider-not-visible java.sql.Driver",
	},
	"field-launch-script-before-jar": {
		"--main app.App tool script-zip64.jar":                         "error unreadable-entry app.App",
		`{"loaders": [{"name": "app", "path": ["script-zip64.jar"]}]}`: "warning unreadable-entry ",
	},
	"field-logging-binder-constraint-violation": {
		`{"loaders": [{"name": "app", "path": ["host.jar", "log-api.jar", "log-console.jar"]},
			{"name": "plugin", "policy": "child-first", "path": ["plugin.jar", "log-api.jar"], "entries": ["plugin.Plugin"]}]}`: "error loader-constraint log.Sink",
		`{"loaders": [{"name": "app", "path": ["host.jar", "log-api.jar", "log-console.jar"]},
			{"name": "plugin", "policy": "child-first", "path": ["plugin.jar", "log-api.jar"]}]}`: "warning loader-constraint log.Sink",
	},
	"field-manifest-last-line-dropped": {
		`{"loaders": [{"name": "app", "path": ["unterminated.jar"], "entries": ["app.App"]}]}`: "error manifest-last-line money.Money",
		"unterminated.jar": "warning manifest-last-line ",
	},
	"field-old-library-hidden-in-fat-jar": {
		"--main Main app.jar engine-all.jar checks-2.jar": "error missing-member checks.Checks",
		"app.jar engine-all.jar checks-2.jar":             "error missing-member checks.Checks",
	},
	"field-plugin-bundles-its-dependency": {
		`{"loaders": [{"name": "app", "path": ["host.jar"]}, {"name": "economy", "path": ["plugins/economy.jar"]},
			{"name": "shop", "path": ["plugins/shop.jar"], "places": [{"ask": "parent"}, {"ask": "path"}, {"ask": "loader", "loader": "economy"}]}]}`: "warning twin-types economy.Bank",
		`{"loaders": [{"name": "app", "path": ["host.jar"]}, {"name": "economy", "path": ["plugins/economy.jar"]},
			{"name": "shop", "path": ["plugins/shop.jar"]}]}`: "warning twin-types economy.Bank",
	},
	"field-sealed-package-in-two-jars": {
		"--main Main app.jar db-embedded.jar db-client.jar": "error sealed-package db.Client",
		"db-embedded.jar db-client.jar":                     "warning sealed-package db.Client",
	},
	"field-service-provider-not-a-subtype": {
		`{"loaders": [{"name": "app", "path": ["engine.jar", "format-api.jar", "format-csv.jar"]},
			{"name": "job", "policy": "child-first", "path": ["job.jar", "format-api.jar"], "entries": ["job.Job"]}]}`: "error not-a-subtype format.Format",
		`{"loaders": [{"name": "app", "path": ["engine.jar", "format-api.jar", "format-csv.jar"]},
			{"name": "job", "policy": "child-first", "path": ["job.jar", "format-api.jar"]}]}`: "warning not-a-subtype format.Format",
	},
	"field-split-package-across-loaders": {
		`{"loaders": [{"name": "app", "path": ["classes"]}, {"name": "tests", "path": ["test-classes"], "entries": ["billing.RatesTest"]}]}`: "error split-package billing.Rates",
		`{"loaders": [{"name": "app", "path": ["classes"]}, {"name": "tests", "path": ["test-classes"]}]}`:                                   "warning split-package billing.Rates",
	},
	"field-stale-signature-in-fat-jar": {"app-all.jar": "error stale-signature app.App"},
}

func headline(f *diagnose.Finding) string {
	return string(f.Severity) + " " + string(f.Code) + " " + f.Class
}

func TestFieldCasesYieldTheirCause(t *testing.T) {
	e, builder := newEngine(t), newBuilder(t)
	for _, c := range casesNamed(t, "field-") {
		if slices.Contains(causedByRunning, c.Name) {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			if fieldCauses[c.Name] == nil {
				t.Fatal("the case has no cause in this test")
			}
			// Some cases write their faulty jars themselves.
			guest := build(t, builder, c).guest(t)
			check(t, e.Prepare())
			must(e.Run(t.Context(), engine.Job{Files: guest, Args: c.Args}))(t)
			for input, want := range fieldCauses[c.Name] {
				if report := reportOn(t, e, guest, input); len(report.Findings) == 0 || headline(report.Findings[0]) != want {
					t.Errorf("%s\nshould start with %q, and gives\n%s", input, want, report.Text())
				}
			}
		})
	}
}
