package fuzz

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"loaderlab/core/asjava"
	"loaderlab/core/deploy"
	"loaderlab/core/guestos"
	"loaderlab/core/lab"
	"loaderlab/core/launcher"
	"loaderlab/core/scenario"
)

func FuzzScenario(f *testing.F) {
	fuzz(f, filesLike("examples/*/scenario.json"), func(t *testing.T, data []byte) {
		s, err := scenario.Parse(data)
		if err != nil {
			return
		}
		written := must(json.Marshal(s))
		if again, err := scenario.Parse(written); err != nil || !bytes.Equal(must(json.Marshal(again)), written) {
			t.Errorf("%s does not read back as itself: %v", written, err)
		}
		s.DriverArgs()
		s.GivenFiles()
		for _, l := range s.CreationOrder() {
			_, _ = asjava.Convert(s, l.Name) // it may refuse
		}
	})
}

func FuzzLink(f *testing.F) {
	fuzz(f, filesLike("testdata/formats/*/link.txt"), func(t *testing.T, data []byte) {
		_, payload, _ := strings.Cut(string(data), "=")
		if l, err := lab.ReadLink(payload); err == nil {
			expectRoundTrip(t, l)
		}
	})
}

// FuzzSavedLab reaches what a link's compression hides from FuzzLink, and its head what the checksums hide.
func FuzzSavedLab(f *testing.F) {
	seeds := filesLike("testdata/formats/*/lab.loaderlab")
	fuzz(f, append(seeds, must(lab.ReadFile(seeds[0])).Head()), func(t *testing.T, data []byte) {
		lab.IsFile("a.zip", data)
		if l, err := lab.ReadFile(data); err == nil {
			expectRoundTrip(t, l)
		}
		if l, err := lab.ParseHead(data); err == nil && l.Check() == nil {
			expectRoundTrip(t, l)
		}
	})
}

func expectRoundTrip(t *testing.T, l *lab.Lab) {
	link, err := l.Payload(lab.MaxLink)
	if errors.Is(err, lab.ErrTooLarge) {
		return
	}
	if again, err := lab.ReadLink(link); err != nil || !bytes.Equal(must(again.File()), must(l.File())) {
		t.Errorf("%s does not come back from a link: %v", l.Head(), err)
	}
}

func FuzzCommandLine(f *testing.F) {
	seeds := [][]byte{
		[]byte(`java -cp "lib/*:my app.jar" -Dname='a b' -Xmx64m -ea:p... p.Main one`),
		[]byte("C:\\jdk\\bin\\java.exe -classpath a.jar;b.jar ^\r\n -jar app.jar"),
		[]byte("$ java --module-path mods --add-opens m/p=ALL-UNNAMED \\\n -m m/p.Main # comment"),
		[]byte("-Xbootclasspath/a:boot.jar\n--class-path=\"a\\\n  b\"\n-verbose:class -Xss2m @more Main"),
	}
	fuzz(f, seeds, func(t *testing.T, data []byte) {
		deploy.ReadCommand(string(data))
		files := guestos.NewFS()
		must(0, files.AddFile("/lab/more", data))
		for _, release := range scenario.Releases() {
			for _, args := range [][]string{{"@more"}, strings.Fields(string(data))} {
				if options, err := launcher.Parse(release, args, map[string]string{"JAVA_TOOL_OPTIONS": strings.Join(args[min(1, len(args)):], " ")}, files); options == nil && err == nil {
					t.Errorf("%q gives neither options nor an error", args)
				}
			}
		}
	})
}
