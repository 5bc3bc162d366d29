package diagnose

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/explain"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// mostListed bounds the others and the notes that the printed forms spell out.
const mostListed = 5

// Count returns the number of findings of a severity.
func (r *Report) Count(severity Severity) (count int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			count++
		}
	}
	return count
}

// Summary tells the outcome in a sentence or two.
func (r *Report) Summary() string {
	text := fmt.Sprintf("%s, %s and %s in %s of %s, for Java %d. ",
		counted(r.Count(Error), "error", "errors"), counted(r.Count(Warning), "warning", "warnings"), counted(r.Count(Note), "note", "notes"),
		counted(r.Classes, "class", "classes"), counted(r.Jars, "jar or folder", "jars and folders"), r.Target)
	if len(r.Entries) == 0 {
		return text + "There is no entry point, so nothing counts as an error."
	}
	return text + "Entry points: " + listed(r.Entries, len(r.Entries), plain) + "."
}

func plain(text string) string { return text }

func listed(items []string, count int, mark func(string) string) string {
	var marked []string
	for _, item := range items[:min(len(items), mostListed)] {
		marked = append(marked, mark(item))
	}
	if count > len(marked) {
		return strings.Join(marked, ", ") + " and " + strconv.Itoa(count-len(marked)) + " more"
	}
	return strings.Join(marked, ", ")
}

// String spells the link as a stack trace would, with its jar.
func (l Link) String() string {
	if l.Line == 0 {
		return l.Class + "." + l.Method + " [" + l.Jar + "]"
	}
	return l.Class + "." + l.Method + ":" + strconv.Itoa(l.Line) + " [" + l.Jar + "]"
}

func (f *Finding) links() (links []string) {
	for _, link := range f.Chain {
		links = append(links, link.String())
	}
	return links
}

// JSON returns the form that the command and the script give.
func (r *Report) JSON() []byte {
	type finding struct {
		Code     Code            `json:"code"`
		Severity Severity        `json:"severity"`
		Class    string          `json:"class"`
		Title    string          `json:"title"`
		Message  string          `json:"message"`
		Fix      string          `json:"fix"`
		Throws   string          `json:"throws,omitempty"`
		Loaders  []string        `json:"loaders,omitempty"`
		Jars     []string        `json:"jars,omitempty"`
		Chain    []string        `json:"chain,omitempty"`
		Others   []string        `json:"others,omitempty"`
		Count    int             `json:"count"`
		Proof    []scenario.Step `json:"proof,omitempty"`
	}
	all := struct {
		Findings []finding `json:"findings"`
		Entries  []string  `json:"entries"`
		Target   int       `json:"target"`
	}{[]finding{}, append([]string{}, r.Entries...), r.Target}
	for _, f := range r.Findings {
		message := f.Message.Titled(r.Target)
		if f.Throws != "" && f.Severity != Note {
			message += " The error is " + f.Throws
		}
		all.Findings = append(all.Findings, finding{
			f.Code, f.Severity, f.Class, f.Title, message, f.Fix.Titled(r.Target), f.Throws, f.Loaders, f.Jars, f.links(), f.Others, f.Count, f.Proof,
		})
	}
	data, _ := json.MarshalIndent(all, "", "  ") // these types always encode
	return append(data, '\n')
}

// Text returns the report for a terminal. A note takes one line.
func (r *Report) Text() string {
	var text strings.Builder
	row := func(label, value string) {
		if value != "" {
			fmt.Fprintf(&text, "  %-7s %s\n", label, strings.ReplaceAll(strings.TrimSpace(value), "\n", "\n          "))
		}
	}
	for _, f := range r.Findings {
		if f.Severity == Note {
			unnamed := slices.DeleteFunc(slices.Clone(f.Jars), func(jar string) bool { return strings.Contains(f.Title, path.Base(jar)) })
			text.WriteString(strings.TrimSpace(fmt.Sprintf("note: %s [%s] %s", f.Title, f.Code, strings.Join(unnamed, ", "))) + "\n")
			continue
		}
		fmt.Fprintf(&text, "%s: %s [%s]\n", f.Severity, f.Title, f.Code)
		row("Why:", f.Message.Titled(r.Target))
		row("Throws:", f.Throws)
		row("From:", strings.Join(f.links(), "\n"))
		row("Also:", listed(f.Others, f.Count-1, plain))
		row("Fix:", f.Fix.Titled(r.Target))
		text.WriteString("\n")
	}
	return printable(text.String() + r.Summary() + "\n")
}

// printable keeps names in jars from steering a terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if c != '\n' && (c < ' ' || c >= 0x7f && c < 0xa0) {
			return '\uFFFD'
		}
		return c
	}, text)
}

// code marks any text as code in Markdown.
func code(text string) string {
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if text = strings.Join(strings.Fields(text), " "); fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

func escaped(text string) string {
	var out strings.Builder
	for _, c := range strings.ReplaceAll(text, "\n", " ") {
		if strings.ContainsRune("\\`*_[]<>&$~#|@!", c) {
			out.WriteByte('\\')
		}
		out.WriteRune(c)
	}
	return out.String()
}

func (r *Report) markdown(text explain.Text) (marked string) {
	for _, phrase := range text {
		switch phrase.Role {
		case trace.Words:
			marked += escaped(phrase.Text)
		case trace.LoaderName:
			marked += code(trace.LoaderTitle(phrase.Text, r.Target))
		case trace.Code:
			marked += code(phrase.Text)
		}
	}
	return marked
}

// Markdown returns the report for a ticket.
func (r *Report) Markdown() string {
	var text strings.Builder
	fmt.Fprintf(&text, "## Class loading findings\n\n%s\n", escaped(r.Summary()))
	for i, f := range r.Findings {
		if f.Severity == Note {
			if i == 0 || r.Findings[i-1].Severity != Note {
				text.WriteString("\n### Notes\n\n")
			}
			fmt.Fprintf(&text, "- %s (%s): %s\n", escaped(f.Title), code(string(f.Code)), r.markdown(f.Message))
			continue
		}
		fmt.Fprintf(&text, "\n### %s: %s (%s)\n\n%s\n\n", f.Severity, escaped(f.Title), code(string(f.Code)), r.markdown(f.Message))
		for _, row := range [][2]string{{"Throws", listed(nonEmpty(f.Throws), 0, code)}, {"Also", listed(f.Others, f.Count-1, code)}, {"Fix", r.markdown(f.Fix)}} {
			if row[1] != "" {
				fmt.Fprintf(&text, "- **%s:** %s\n", row[0], row[1])
			}
		}
		for i, link := range f.links() {
			if i == 0 {
				text.WriteString("- **Reached from:**\n")
			}
			fmt.Fprintf(&text, "  %d. %s\n", i+1, code(link))
		}
	}
	return printable(text.String())
}

func nonEmpty(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

// Text returns the sighting for a terminal.
func (s *Sighting) Text() string {
	var text strings.Builder
	list := func(heading string, copies []Copy) {
		for i, each := range copies {
			if i == 0 {
				text.WriteString(heading + "\n")
			}
			fmt.Fprintf(&text, "  %s!/%s  %08x  %s\n", each.Jar, each.File, each.Checksum, strings.TrimSpace(each.Version+" on "+strings.Join(each.Loaders, ", ")))
		}
	}
	if list("Copies of "+s.File+":", s.Copies); len(s.Copies) == 0 {
		text.WriteString("No jar or folder has " + s.File + ".\n")
	}
	text.WriteString("Each loader gets:\n")
	for _, w := range s.Winners {
		gets := cmp.Or(w.Jar, "the JDK's") + " through " + w.Definer
		switch {
		case w.Definer == "":
			gets = "nothing"
		case w.Provided:
			gets = "the host's through " + w.Definer
		}
		if w.Guessed {
			gets += ", unless a loader's own code decides otherwise"
		}
		fmt.Fprintf(&text, "  %s: %s\n", w.Loader, gets)
	}
	list("Near misses:", s.NearMisses)
	return printable(text.String())
}
