package explain

import (
	"cmp"
	"slices"
	"strings"

	"loaderlab/core/trace"
)

// attempt is what happened during a request that found nothing.
type attempt struct {
	request   *trace.Event
	loaders   []string
	searched  []*trace.Event
	swallowed []*trace.Event
}

func (r *reader) attemptAt(request *trace.Event) attempt {
	a := attempt{request: request}
	for at := r.at; at > r.log.Outer(r.at); at-- {
		switch e := r.log.Event(at); {
		case e.Thread != request.Thread || e.Class != request.Class:
		case e.Kind == trace.Miss:
			a.loaders = append(a.loaders, e.Loader)
		case e.Kind == trace.Search:
			a.searched = slices.Insert(a.searched, 0, e)
		case e.Kind == trace.Swallowed:
			a.swallowed = append(a.swallowed, e)
		}
	}
	return a
}

// asked says who wanted the class, and tells the two ways of failing apart.
func (a attempt) asked() (title string, what Text) {
	e := a.request
	switch e.Why {
	case trace.Explicit, trace.ForName, trace.Launch, trace.Step:
		return "ClassNotFoundException", say("{} was asked by name for {}, and has none.", loader(e.Loader), e.Class)
	}
	return "NoClassDefFoundError", say("{} was compiled against {}, and {} has none.", e.By, e.Class, loader(e.Loader))
}

func (r *reader) notFound(request *trace.Event) *Card {
	if strings.HasPrefix(request.By, "java.util.ResourceBundle") || strings.HasPrefix(request.By, "com.sun.beans.") {
		return nil // the library tries names that it does not expect to exist
	}
	a := r.attemptAt(request)
	for _, reason := range []func(attempt) *Card{r.hiddenDriver, r.afterClosing, r.unreadable, r.poolContext, r.elsewhere, skipsPlatform, r.nearMiss, r.typo} {
		if card := reason(a); card != nil {
			title, what := a.asked()
			if card.Title == "" {
				card.Title, card.Cause = title, say("{} {}", what, card.Cause)
			}
			return card
		}
	}
	title, what := a.asked()
	return &Card{
		Code: NotFound, Title: title, Cause: say("{} It is in none of the files.", what),
		Fix: say("Put the jar that holds it on the path of {}, unless the program was only probing for it.", loader(a.request.Loader)),
	}
}

func (r *reader) hiddenDriver(a attempt) *Card {
	e, drivers := a.request, r.definitions(a.request.Class)
	if !strings.HasPrefix(e.By, "java.sql.DriverManager.") || len(drivers) == 0 {
		return nil
	}
	return &Card{
		Code: DriverNotVisible, Title: "No suitable driver",
		Cause: say("{} of {} is registered, but DriverManager skips a driver that its caller's loader cannot see, and {} cannot.",
			e.Class, loader(drivers[0].Loader), loader(e.Loader)),
		Fix:    say("Put {} in the same loader as the code that calls DriverManager.", drivers[0].Place()),
		Change: r.addToPath(e.Loader, drivers[0].Place()),
	}
}

func (r *reader) afterClosing(a attempt) *Card {
	at := slices.IndexFunc(a.loaders, func(name string) bool { return r.closed[name] })
	if at < 0 {
		return nil
	}
	return closedCard(say("{} had been closed, and so searches nothing. A class is loaded only when it is first needed, and code that outlives its loader can need one.", loader(a.loaders[at])))
}

func closedCard(cause Text) *Card {
	return &Card{Code: LoaderClosed, Cause: cause, Fix: say("Finish or cancel the tasks that use a loader's classes before closing it.")}
}

func (r *reader) unreadable(a attempt) *Card {
	for _, e := range a.swallowed {
		card := &Card{Code: UnreadableEntry, Cause: say("{} could not open an entry of its path, and passed over it in silence: {}.", loader(e.Loader), e.Thrown())}
		switch {
		case strings.Contains(e.Message, "Nested JAR"):
			card.Code, card.Fix = PackedForLaunch, say("A class path cannot see into a nested jar. Unpack it, and name the copy.")
		case e.Error == "java.util.zip.ZipException":
			card.Fix = say("Replace the damaged jar. A zip64 jar cannot have a launch script in front, as its offsets do not count the script.")
		default:
			continue
		}
		return card
	}
	return nil
}

func (r *reader) poolContext(a attempt) *Card {
	e, context := a.request, r.context
	if !strings.HasPrefix(e.Thread, "ForkJoinPool.commonPool") || e.Loader != trace.App || context == nil {
		return nil
	}
	return &Card{
		Code: PoolContext,
		Cause: say("This ran in the common pool, whose workers have the system loader as their context loader since Java 9, and not {} as thread {} does.",
			loader(context.Loader), context.Text),
		Fix: say("Name the loader explicitly, or run the task on a pool that the application created."),
	}
}

// elsewhere finds the class in a file that the request never came to.
func (r *reader) elsewhere(a attempt) *Card {
	e := a.request
	copies := r.files.copies(e.Class)
	if len(copies) == 0 {
		return nil
	}
	for _, search := range a.searched {
		line := r.files.droppedManifestLine(search.Place())
		if at := slices.IndexFunc(copies, func(c member) bool { return strings.Contains(line, c.fileName()) }); at >= 0 {
			return &Card{
				Code:  ManifestLastLine,
				Cause: say("It is in {}, which the manifest of {} names. But that line is the last and has no line break, so it is dropped without a warning.", copies[at].entry, search.Place()),
				Fix:   say("End the manifest with a line break."),
			}
		}
	}
	holder := r.holderOf(copies)
	card, entry := &Card{Code: NotVisible}, copies[0].entry
	switch {
	case slices.Contains(a.loaders, holder):
		card.Cause = say("It is in {} on the path of {}, which does not look there for that package: a module owns it, or the loader's policy sends it elsewhere.", entry, loader(holder))
		card.Fix = say("Move the class to a package of its own, or let {} search its path for this one.", loader(holder))
		return card
	case holder != "":
		card.Cause = say("It is in {} on the path of {}, which the request never reaches: a loader sees neither its children nor its siblings.", entry, loader(holder))
		card.Fix = say("Move {} to a loader that both delegate to, or give {} a copy of its own.", entry, loader(e.Loader))
	default:
		card.Cause = say("It is in {}, which is on no path that was searched.", entry)
		card.Fix = say("Put {} on the path of {}.", entry, loader(e.Loader))
	}
	card.Change = r.addToPath(e.Loader, entry)
	return card
}

// skipsPlatform goes by the name alone, as the files do not include the JDK's.
func skipsPlatform(a attempt) *Card {
	e := a.request
	if slices.Contains(a.loaders, trace.Platform) || !strings.HasPrefix(e.Class, "java.") && !strings.HasPrefix(e.Class, "javax.") {
		return nil
	}
	return &Card{
		Code:  SkipsPlatform,
		Cause: say("The request never reached {}, which since Java 9 holds parts of the JDK such as {}. A null parent is {} alone.", loader(trace.Platform), "java.sql", loader(trace.Bootstrap)),
		Fix:   say("If the class is the JDK's, make {} an ancestor of {}. Otherwise put its jar on the path.", loader(trace.Platform), loader(e.Loader)),
	}
}

// holderOf moves a copy that is on some loader's path to the front, and returns that loader.
func (r *reader) holderOf(copies []member) string {
	for i, c := range copies {
		holder := r.declaredHolder(c.entry)
		if e := r.last(trace.Search, func(e *trace.Event) bool { return sameEntry(e.Place(), c.entry) }); e != nil {
			holder = e.Loader
		}
		if holder != "" {
			copies[0], copies[i] = copies[i], copies[0]
			return holder
		}
	}
	return ""
}

func sameEntry(a, b string) bool { return strings.TrimSuffix(a, "/") == strings.TrimSuffix(b, "/") }

func (r *reader) nearMiss(a attempt) *Card {
	class := a.request.Class
	if name, isFile := strings.CutSuffix(class, ".class"); isFile && len(r.files.copies(name)) > 0 {
		return &Card{Code: NearMiss, Cause: say("That is the name of a file, and a loader takes the name of a class."), Fix: say("Ask for {}.", name)}
	}
	near, found := r.files.nearest(class)
	if !found {
		return nil
	}
	name := near.className()
	if folder, _ := strings.CutSuffix(near.path, "/"+fileOf(class)); near.nested != "" || strings.HasSuffix(folder, "-INF/classes") {
		return &Card{
			Code:  PackedForLaunch,
			Cause: say("{} has it within {}, where its own launcher looks. A class path sees neither inner folders nor nested jars.", near.entry, cmp.Or(near.nested, folder)),
			Fix:   say("Depend on the plain jar, or name the inner folder and unpack the nested jars."),
		}
	}
	card := &Card{Code: NearMiss, Fix: say("Ask for {} exactly.", name)}
	switch {
	case strings.EqualFold(name, class):
		card.Cause = say("{} has {}, which differs in letter case.", near.entry, name)
	case strings.ReplaceAll(name, "$", ".") == class:
		card.Cause = say("{} has {}: a nested class's binary name has a dollar sign.", near.entry, name)
	default:
		card.Cause = say("{} has {}, in another package.", near.entry, name)
		card.Fix = say("Ask for {}, or, if that name starts with a folder that is not part of the package, put that folder on the path.", name)
	}
	return card
}

func (r *reader) missingDirectory(search *trace.Event) *Card {
	folder := strings.TrimSuffix(search.Resource, "/")
	if !r.files.impliesFolder(search.Place(), folder) {
		return nil
	}
	return &Card{
		Code: NoDirectoryEntry, Title: "A folder is not found in a jar",
		Cause: say("{} has files under {} but no entry for the folder itself, so {} does not find it. A scan of that package finds nothing, although its classes load by name.",
			search.Place(), folder, loader(search.Loader)),
		Fix: say("Build the jar with directory entries."),
	}
}
