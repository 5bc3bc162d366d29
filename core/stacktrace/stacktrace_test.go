package stacktrace

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/diagnose"
	"loaderlab/core/explain"
	"loaderlab/internal/conformance"
)

func eachLine(change func(i int, line string) string) func(string) string {
	return func(text string) string {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = change(i, line)
		}
		return strings.Join(lines, "\n")
	}
}

func prefixed(format string) func(string) string {
	return eachLine(func(i int, line string) string { return fmt.Sprintf(format, 10+i%50) + line })
}

var cutAt80 = eachLine(func(_ int, line string) string {
	var pieces []string
	for piece := range slices.Chunk([]byte(strings.ReplaceAll(line, "\t", "        ")), 80) {
		pieces = append(pieces, string(piece))
	}
	return strings.Join(pieces, "\n")
})

var upTo60 = regexp.MustCompile(`(.{1,60}|\S+)(?: |$)`)

var decorations = map[string]func(string) string{
	"plain":   func(text string) string { return text },
	"docker":  prefixed("web-1  | 2026-03-01T10:15:%d.123Z "),
	"jboss":   prefixed("10:15:%d,123 ERROR [stderr] (default task-1) "),
	"maven":   prefixed("[\x1b[1;31mERROR\x1b[m] [%d] "),
	"quoted":  eachLine(func(_ int, line string) string { return "> " + line }),
	"windows": strings.NewReplacer("\n", "\r\n").Replace,
	"web":     strings.NewReplacer(" ", "\u00a0", "\t", "\u00a0\u00a0").Replace,
	"syslog":  strings.NewReplacer("\n", "#012", "\t", "#011").Replace,
	"joined":  strings.NewReplacer("\n", " ").Replace,
	"cut":     cutAt80,
	"json": func(text string) string {
		line, _ := json.Marshal(map[string]string{"level": "ERROR", "stack_trace": text})
		return string(line)
	},
	"mailed": eachLine(func(_ int, line string) string {
		return strings.TrimSuffix(upTo60.ReplaceAllString(line, "$1\n"), "\n")
	}),
	"nested": func(text string) string {
		return "o.s.BeanCreationException: Error creating bean with name 'till'; nested exception is " + text
	},
}

func readDecorated(t *testing.T, text string, check func(*Reading) string, want string) {
	t.Helper()
	for name, decorate := range decorations {
		pasted := decorate(text)
		if r := Read(pasted); r == nil {
			t.Errorf("%s: nothing was read in\n%s", name, pasted)
		} else if got := check(r); got != want {
			t.Errorf("%s: got %q, want %q, in\n%s", name, got, want, pasted)
		}
	}
}

func wholeTraces(t testing.TB, release string) []string {
	text, err := os.ReadFile("testdata/hotspot-" + release + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(text), "--\n")
}

func wanted(r *Reading) string {
	words := []string{r.Title + ":"}
	for _, w := range r.Wants {
		words = append(words, strings.TrimSuffix(w.Class+"@"+w.Jar, "@"))
	}
	return strings.Join(words, " ")
}

func TestWholeTraces(t *testing.T) {
	for _, release := range []string{"8", "25"} {
		for i, want := range []string{
			"A class is not found: shop.Till shop.Gone",
			"A class is not found: shop.Failures org.example.drivers.relational.embedded.InMemoryDriver",
			"A static initialiser failed: shop.Settings",
			"A static initialiser failed: shop.Settings",
			"Two loaders have each defined the class: shop.Failures$Cart shop.Failures",
			"No JDBC driver is visible: shop.Failures",
		} {
			readDecorated(t, wholeTraces(t, release)[i], wanted, want)
		}
	}
}

func TestLoggersNameTheJars(t *testing.T) {
	for _, suffix := range []string{" ~[till-1.2.jar:?]", " [till-1.2.jar:1.2]", " ~[till-1.2.jar!/:na]"} {
		text := regexp.MustCompile(`at (shop.Till.*)`).ReplaceAllString(wholeTraces(t, "25")[0], "at app//$1"+suffix)
		readDecorated(t, text, wanted, "A class is not found: shop.Till@till-1.2.jar shop.Gone")
	}
}

// recorded returns the lines of HotSpot's output in the conformance cases, on both releases.
func recorded(t testing.TB) (lines []string) {
	cases, err := conformance.Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		for _, section := range []string{"stdout", "stdout.8"} {
			text, _ := c.Section(section)
			lines = append(lines, strings.Split(text, "\n")...)
		}
	}
	return lines
}

func TestRecordedMessages(t *testing.T) {
	lines := recorded(t)
	for part, want := range map[string]string{
		"NoSuchMethodError: 'void checks.Checks":                "missing-member checks.Checks require",
		"NoSuchMethodError: checks.Checks":                      "missing-member checks.Checks require",
		"NoSuchMethodError: shop.Cart: method":                  "missing-member shop.Cart <init>",
		"NoSuchFieldError: Class json.Naming":                   "missing-member json.Naming LOWER_CASE",
		"NoSuchFieldError: LOWER_CASE":                          "missing-member  LOWER_CASE",
		"AbstractMethodError: Widget.paint":                     "incompatible-change Widget paint",
		"billing.Invoice.total()":                               "narrowed-access billing.Invoice total",
		"access class bank.Ledger":                              "narrowed-access bank.Ledger ",
		"cannot access its superclass bank.Ledger":              "narrowed-access bank.Ledger ",
		"cannot access class lib.internal.Engine":               "not-exported lib.internal.Engine ",
		"class Car has interface":                               "incompatible-change Vehicle ",
		"Expected non-static field Meter.value":                 "incompatible-change Meter ",
		"Method 'void Factory.make()' must":                     "incompatible-change Factory ",
		"objects for the type log/Sink":                         "loader-constraint log.Sink ",
		`when resolving field "typed"`:                          "loader-constraint Config ",
		"wants to load class Token":                             "loader-constraint Token ",
		`different type with name "Token"`:                      "loader-constraint Token ",
		"economy.Bank cannot be cast":                           "twin-types economy.Bank ",
		"plugin.Compile cannot be cast":                         "twin-types api.Goal ",
		"Cannot cast model.Order":                               "twin-types model.Order ",
		"AppClassLoader cannot be cast":                         "app-loader-cast  ",
		"csv.CsvFormat not a subtype":                           "not-a-subtype csv.CsvFormat ",
		"SecurityException: sealing violation":                  "sealed-package  ",
		"SecurityException: Invalid signature":                  "stale-signature  ",
		"UnsupportedClassVersionError":                          "class-version time.Capsule ",
		"NoClassDefFoundError: PdfWriter (wrong name":           "wrong-path PdfWriter ",
		"ClassFormatError: Unknown constant tag 99":             "bad-class-file Sample ",
		"SecurityException: Prohibited package name: java.lang": "prohibited-package  ",
	} {
		found := false
		for _, line := range lines {
			if strings.Contains(line, part) && strings.Contains(line, "java.") {
				found = true
				readDecorated(t, line+"\n\tat app.Main.main(Main.java:3)\n", func(r *Reading) string { return fmt.Sprint(r.codes[0], " ", r.Class, " ", r.Member) }, want)
			}
		}
		if !found {
			t.Errorf("no case has recorded %q", part)
		}
	}
}

func TestEveryRecordedLinkageErrorIsRead(t *testing.T) {
	failure := regexp.MustCompile(`java\.lang\.(NoClassDefFound|NoSuch\w+|IllegalAccess|Incompatible\w+|AbstractMethod|Verify|Class\w+|UnsupportedClassVersion)Error: \S`)
	for _, line := range recorded(t) {
		if failure.MatchString(line) && Read(line) == nil {
			t.Errorf("nothing was read in %q", line)
		}
	}
}

func TestOtherTextIsNoFailure(t *testing.T) {
	for _, text := range []string{
		"", "java.lang.NullPointerException: x\n\tat a.B.c(B.java:1)",
		"class A { void f() throws ClassNotFoundException { try {} catch (VerifyError e) {} } }",
		"import java.lang.ClassFormatError;",
	} {
		if r := Read(text); r != nil {
			t.Errorf("%q was read as %q", text, r.Title)
		}
	}
}

func TestMatch(t *testing.T) {
	report := &diagnose.Report{Findings: []*diagnose.Finding{
		{Code: diagnose.MissingClass, Class: "shop.Carton", Others: []string{"shop.Gone"}},
		{Code: diagnose.DuplicateClasses, Class: "shop.Bag", Others: []string{"shop.Cart"}},
		{Code: diagnose.MissingMember, Class: "shop.Cart", Message: explain.Say("It lacks {}.", "void clear()")},
		{Code: diagnose.MissingMember, Class: "shop.Cart", Message: explain.Say("It lacks {}.", "int size()")},
		{Code: diagnose.SealedPackage, Class: "db.Pool"},
		{Code: diagnose.MissingClass, Class: "json.A", Others: []string{"json.B"}, Count: 90},
	}}
	for text, want := range map[string]int{
		"java.lang.NoClassDefFoundError: shop/Gone":                            0,
		"java.lang.NoClassDefFoundError: json/Z":                               5,
		"java.lang.NoClassDefFoundError: shop/Cart":                            -1,
		"java.lang.NoSuchMethodError: shop.Cart.size()I":                       3,
		"java.lang.NoSuchMethodError: 'void shop.Cart.add()'":                  1,
		"java.lang.SecurityException: sealing violation: package db is sealed": 4,
		"java.lang.SecurityException: sealing violation: package d is sealed":  -1,
	} {
		if got := Read(text).Match(report); got != want {
			t.Errorf("%s: matched finding %d, want %d", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range slices.Concat(wholeTraces(f, "8"), wholeTraces(f, "25")) {
		f.Add(text)
		f.Add(cutAt80(text))
		f.Add(decorations["json"](text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if r := Read(text); r != nil && (r.Title == "" || r.Error == "" || len(r.Meaning) == 0) {
			t.Errorf("an incomplete reading: %+v", r)
		}
	})
}

func TestANameMayHoldCombiningMarks(t *testing.T) {
	const name = "a.Cafe\u0301s" // as macOS spells it
	r := Read("java.lang.NoClassDefFoundError: " + strings.ReplaceAll(name, ".", "/") + "\nCaused by: java.lang.ClassNotFoundException: " + name)
	if r == nil || r.Error != "java.lang.NoClassDefFoundError" || !strings.Contains(fmt.Sprint(r.Meaning), name) {
		t.Errorf("got %+v", r)
	}
}

func TestOnlyTheStartOfAHugeTextIsSearched(t *testing.T) {
	const line, failure = "INFO all is well\n", "java.lang.NoClassDefFoundError: a/B\n"
	log := strings.Repeat(line, MaxText/len(line)-10)
	if Read(log+failure) == nil || Read(log+log+failure) != nil {
		t.Error("the limit is not where it is said to be")
	}
}
