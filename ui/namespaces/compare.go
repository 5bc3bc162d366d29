package namespaces

import (
	"bytes"
	"cmp"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/namespaces/lookup"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

func detail(s *state.State, loaders []string) g.Node {
	var picked []lookup.Meaning
	for _, cell := range s.Selection.Picked {
		if slices.Contains(loaders, cell.Loader) && len(s.Now().History(cell.Class)) > 0 {
			picked = append(picked, lookup.Of(s, cell.Class).To(cell.Loader))
		}
	}
	switch len(picked) {
	case 0:
		return key()
	case 1:
		return g.Group{explain(s, picked[0]), h.P(h.Class("aside"), g.Text("Select another cell to compare the two."))}
	}
	a, b := picked[0], picked[1]
	return g.Group{verdict(s, a, b), g.Iff(a.Class == b.Class && a.Definer != "" && b.Definer != "", func() g.Node { return copies(s, a, b) }),
		h.H4(g.Text("How each gets it")), explain(s, a), explain(s, b)}
}

// explain tells how a loader comes by a class.
func explain(s *state.State, m lookup.Meaning) g.Node {
	var wording string
	switch m.Standing {
	case lookup.Defined:
		wording = "{} defined {} itself."
	case lookup.Initiated:
		wording = "The JVM asked {} for {} and got the class of {}. It has recorded that, and will not ask again."
	case lookup.Delegated:
		wording = "{} gets {} from {} by delegation. The JVM itself has not asked it, so it is not an initiating loader."
	case lookup.Loadable:
		wording = "{} has not defined {} yet, but has a copy and would use it."
	case lookup.Unloaded:
		wording = "{} defined {}, which has since been unloaded."
	case lookup.Hidden:
		wording = "{} cannot see {}: no place that it asks has the class."
	default:
		wording = "{} has not answered for {}, and only running it would tell where it finds the class."
	}
	return h.P(widget.Fill(wording, widget.Loader(s, m.Loader), widget.Code(m.Class), widget.Loader(s, m.Definer)),
		g.If(m.Shadowed != "", widget.Fill(" Its own copy, in {}, is shadowed.", widget.Code(m.Shadowed))),
		g.If(m.Define >= 0, widget.Fill(" {}", widget.InspectClass(s, m.Definer, m.Class, g.Text("Inspect")))))
}

// verdict follows JVMS 5.3: a type is its name together with its defining loader.
func verdict(s *state.State, a, b lookup.Meaning) g.Node {
	say := func(icon widget.Icon, title, why string, parts ...g.Node) g.Node {
		return g.Group{h.H3(widget.Flag("differ", icon == widget.Unequal), icon, g.Text(title)), h.P(widget.Fill(why, parts...))}
	}
	first, second := widget.Loader(s, a.Definer), widget.Loader(s, b.Definer)
	same, different := "The same type", "Different types"
	if a.Define < 0 || b.Define < 0 {
		same, different = same+", once loaded", different+", once loaded"
	}
	switch {
	case a.Definer == "" || b.Definer == "":
		return say(widget.Question, "Nothing to compare", "It takes a class on each side.")
	case a.Class != b.Class:
		return say(widget.Unequal, "Different types", "They have different names.")
	case a.Definer == b.Definer:
		return say(widget.Equal, same, "They have one name and one defining loader, {}, so objects pass freely between them.", first)
	}
	return say(widget.Unequal, different, "A type is a name and its defining loader. One is from {} and one from {}, so a cast between them fails.", first, second)
}

// copies compares the class files of two namesakes.
func copies(s *state.State, a, b lookup.Meaning) g.Node {
	if a.Definer == b.Definer {
		return nil
	}
	first, second := s.ClassFile(a.File, a.Class), s.ClassFile(b.File, b.Class)
	title := h.H4(g.Text("Bytes and members"))
	if err := cmp.Or(first.Err, second.Err); err != nil {
		return g.Group{title, h.P(h.Class("aside"), g.Textf("They cannot be compared: %v.", err))}
	}
	if bytes.Equal(first.Data, second.Data) {
		return g.Group{title, h.P(g.Textf("Identical, all %s. Equal bytes do not make one type.", widget.Count(len(first.Data), "byte")))}
	}
	ours, theirs := lookup.Declarations(first.File), lookup.Declarations(second.File)
	differences := slices.Concat(only(s, a.Definer, ours, theirs), only(s, b.Definer, theirs, ours))
	return g.Group{title,
		h.P(widget.Fill("The bytes differ: {} in {}, {} in {}.", g.Text(widget.Number(len(first.Data))), widget.Code(a.File),
			g.Text(widget.Number(len(second.Data))), widget.Code(b.File)), g.If(len(differences) == 0, g.Text(" They declare the same members."))),
		g.If(len(differences) > 0, h.Ul(differences))}
}

// only lists the members that one copy has and the other lacks.
func only(s *state.State, loader string, ours, theirs []string) (items g.Group) {
	const listed = 30
	slices.Sort(theirs)
	more := 0
	for _, member := range ours {
		switch _, shared := slices.BinarySearch(theirs, member); {
		case shared:
		case len(items) == listed:
			more++
		default:
			items = append(items, h.Li(widget.Fill("Only {}: {}", widget.Loader(s, loader), widget.Code(member))))
		}
	}
	if more > 0 {
		items = append(items, h.Li(h.Class("aside"), g.Textf("and %s more", widget.Number(more))))
	}
	return items
}
