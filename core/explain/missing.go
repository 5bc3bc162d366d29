package explain

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"loaderlab/core/scenario"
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
		return "ClassNotFoundException", Say("{} was asked by name for {}, and has none.", Loader(e.Loader), e.Class)
	}
	return "NoClassDefFoundError", Say("{} was compiled against {}, and {} has none.", e.By, e.Class, Loader(e.Loader))
}

// probers are the parts of the library that try names which they do not expect to exist.
var probers = []string{"java.util.ResourceBundle", "com.sun.beans.", "sun.rmi.server.Util.stubClassExists", "sun.rmi.server.Util.createSkeleton"}

func (r *reader) notFound(request *trace.Event) *Card {
	if slices.ContainsFunc(probers, func(prefix string) bool { return strings.HasPrefix(request.By, prefix) }) {
		return nil
	}
	a := r.attemptAt(request)
	for _, reason := range []func(attempt) *Card{r.hiddenDriver, r.afterClosing, r.unreadable, r.poolContext, r.pathless, r.lostExtension, r.provided, r.elsewhere, r.skipsPlatform, r.nearMiss, r.typo} {
		if card := reason(a); card != nil {
			title, what := a.asked()
			if card.Title == "" {
				card.Title, card.Cause = title, Say("{} {}", what, card.Cause)
			}
			return card
		}
	}
	title, what := a.asked()
	return &Card{
		Code: NotFound, Title: title, Cause: Say("{} It is in none of the files.", what),
		Fix: Say("Put the jar that holds it on the path of {}, unless the program was only probing for it.", Loader(a.request.Loader)),
	}
}

// provided explains a class that the findings take on trust from a host, and that a run needs in earnest.
func (r *reader) provided(a attempt) *Card {
	for _, name := range a.loaders {
		if l := r.declared(name); l != nil && scenario.Covers(l.Provides, a.request.Class) && len(r.files.copies(a.request.Class)) == 0 {
			return &Card{
				Code: NotFound, Cause: Say("The host is to provide it through {}, and the host's own jars are not here.", Loader(name)),
				Fix: Say("To run this code, put those jars on the path of {}. The findings do not need them.", Loader(name)),
			}
		}
	}
	return nil
}

func (r *reader) hiddenDriver(a attempt) *Card {
	e, drivers := a.request, r.definitions(a.request.Class)
	if !strings.HasPrefix(e.By, "java.sql.DriverManager.") || len(drivers) == 0 {
		return nil
	}
	return &Card{
		Code: DriverNotVisible, Title: "No suitable driver",
		Cause: Say("{} of {} is registered, but DriverManager skips a driver that its caller's loader cannot see, and {} cannot.",
			e.Class, Loader(drivers[0].Loader), Loader(e.Loader)),
		Fix:    Say("Put {} in the same loader as the code that calls DriverManager.", drivers[0].Place()),
		Change: r.addToPath(e.Loader, drivers[0].Place()),
	}
}

// unsoughtDriver explains a failure of DriverManager by a jar that declares a driver, and that nothing has touched.
func (r *reader) unsoughtDriver(*trace.Event) *Card {
	const services = "META-INF/services/java.sql.Driver"
	lookup := r.last(trace.Resource, func(e *trace.Event) bool { return e.Resource == services && e.By != "" })
	if lookup == nil {
		return nil
	}
	for _, jar := range r.files.jarsWith(services) {
		if r.last(trace.Search, func(e *trace.Event) bool { return e.OK && e.Place() == jar }) != nil {
			continue
		}
		card := &Card{
			Code: DriverNotSought, Title: "No suitable driver",
			Cause: Say("DriverManager looks for drivers only once, in the context loader of the thread that first uses it. The search through {} did not reach {}, which declares one.",
				Loader(lookup.Loader), jar),
			Fix: Say("Put {} on the path of {}.", jar, Loader(lookup.Loader)),
		}
		if holder := r.holderOf([]member{{entry: jar}}); holder != "" {
			card.Fix = Say("Make {} the context loader before that first use, or register the driver by calling {} on its class.", Loader(holder), "Class.forName")
		}
		return card
	}
	return nil
}

func (r *reader) afterClosing(a attempt) *Card {
	at := slices.IndexFunc(a.loaders, func(name string) bool { return r.closed[name] })
	if at < 0 {
		return nil
	}
	return closedCard(Say("{} had been closed, and so searches nothing. A class is loaded only when it is first needed, and code that outlives its loader can need one.", Loader(a.loaders[at])))
}

func closedCard(cause Text) *Card {
	return &Card{Code: LoaderClosed, Cause: cause, Fix: Say("Finish or cancel the tasks that use a loader's classes before closing it.")}
}

func (r *reader) unreadable(a attempt) *Card {
	for _, e := range a.swallowed {
		card := &Card{Code: UnreadableEntry, Cause: Say("{} could not open an entry of its path, and passed over it in silence: {}.", Loader(e.Loader), e.Thrown())}
		switch {
		case strings.Contains(e.Message, "Nested JAR"):
			card.Code, card.Fix = PackedForLaunch, Say("A class path cannot see into a nested jar. Unpack it, and name the copy.")
		case path.Ext(e.Source) == ".class" || r.isFolderOf(e, a.request.Class):
			return takenForJar(e, a.request.Class)
		case e.Error == "java.util.zip.ZipException":
			card.Fix = Say("Replace the damaged jar. A zip64 jar cannot have a launch script in front, as its offsets do not count the script.")
		default:
			continue
		}
		return card
	}
	return nil
}

// isFolderOf reports whether an entry that could not be opened is a folder with a class. A remote one is judged by its name.
func (r *reader) isFolderOf(swallowed *trace.Event, class string) bool {
	if strings.HasPrefix(swallowed.Source, "http") {
		return path.Ext(swallowed.Source) == "" && swallowed.Error == "java.io.FileNotFoundException"
	}
	return slices.ContainsFunc(r.files.copies(class), func(m member) bool { return m.zipped == nil && m.entry == swallowed.Place() })
}

// takenForJar explains a path entry that names a class file, or a folder without its slash.
func takenForJar(swallowed *trace.Event, class string) *Card {
	entry := swallowed.Place()
	card := &Card{
		Code:  UnreadableEntry,
		Cause: Say("An entry without a final slash is read as a jar. {} is not one, so {} passed over it in silence.", entry, Loader(swallowed.Loader)),
		Fix:   Say("Give the folder above the package, with a final slash."),
	}
	folder, known := strings.CutSuffix(entry, fileOf(class))
	if path.Ext(entry) != ".class" {
		folder, known = entry+"/", true
	}
	if known {
		card.Fix = Say("Give the folder above the package, with a final slash: {}.", cmp.Or(folder, "./"))
	}
	return card
}

// pathless explains a request by name to bootstrap or platform.
func (r *reader) pathless(a attempt) *Card {
	e := a.request
	if e.Loader != trace.Bootstrap && e.Loader != trace.Platform || e.From == e.Loader || e.Why != trace.ForName && e.Why != trace.Explicit && e.Why != trace.Step {
		return nil
	}
	given := ""
	if r.scenario != nil && (len(r.scenario.PathOf(trace.Bootstrap)) > 0 || r.isOn8 && len(r.scenario.PathOf(e.Loader)) > 0) {
		given = " and of the paths that the scenario adds to it"
	}
	card := &Card{Code: NotVisible, Cause: Say("{} has only classes of the JDK"+given+".", Loader(e.Loader))}
	verb, instead := "Ask", Say("instead")
	if e.Loader == trace.Bootstrap && e.Why == trace.ForName {
		card.Cause = Say("To {} a null loader means {}, which has only the core of the JDK"+given+".", "Class.forName", Loader(e.Loader))
		verb, instead = "Pass", Say("instead of {}", "null")
	}
	right := Say("a loader that has the class")
	switch copies := r.files.copies(e.Class); {
	case len(copies) > 0:
		if holder := r.holderOf(copies); holder != "" {
			right = Say("{}", Loader(holder))
		}
		card.Cause = Say("{} The class is in {}.", card.Cause, copies[0].entry)
	case r.skipsPlatform(a) != nil:
		card.Code, right = SkipsPlatform, Say("{}, which holds parts of the JDK such as {},", Loader(trace.Platform), "java.sql")
	default:
		card.Code, card.Cause = NotFound, Say("{} The class is in none of the files.", card.Cause)
	}
	card.Fix = Say(verb+" {} {}.", right, instead)
	return card
}

func (r *reader) poolContext(a attempt) *Card {
	e, context := a.request, r.context
	if r.isOn8 || !strings.HasPrefix(e.Thread, "ForkJoinPool.commonPool") || e.Loader != trace.App || context == nil {
		return nil
	}
	return &Card{
		Code: PoolContext,
		Cause: Say("This ran in the common pool, whose workers have the system loader as their context loader since Java 9, and not {} as thread {} does.",
			Loader(context.Loader), context.Text),
		Fix: Say("Name the loader explicitly, or run the task on a pool that the application created."),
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
				Cause: Say("It is in {}, which the manifest of {} names. But that line is the last and has no line break, so it is dropped without a warning.", copies[at].entry, search.Place()),
				Fix:   Say("End the manifest with a line break."),
			}
		}
	}
	holder := r.holderOf(copies)
	card, entry := &Card{Code: NotVisible}, copies[0].entry
	switch {
	case slices.Contains(a.loaders, holder):
		because := "a module owns it, or the loader's policy sends it elsewhere."
		if r.isOn8 {
			because = "the loader's policy sends it elsewhere."
		}
		card.Cause = Say("It is in {} on the path of {}, which does not look there for that package: "+because, entry, Loader(holder))
		card.Fix = Say("Move the class to a package of its own, or let {} search its path for this one.", Loader(holder))
		return card
	case e.Why == trace.ForName && e.From == e.Loader && r.descends(holder, e.Loader):
		card.Cause = Say("{} asked its own loader, as the one-argument {} does. The class is in {} on the path of {}, and a loader does not see its children.",
			e.By, "Class.forName", entry, Loader(holder))
		card.Fix = Say("Pass {} to {}, and call {} there. Or put {} on the path of {}.", Loader(holder), e.By, "Class.forName(name, true, loader)", entry, Loader(e.Loader))
	case holder != "":
		card.Cause = Say("It is in {} on the path of {}, which the request never reaches: a loader sees neither its children nor its siblings.", entry, Loader(holder))
		card.Fix = Say("Move {} to a loader that both delegate to, or give {} a copy of its own.", entry, Loader(e.Loader))
	default:
		card.Cause = Say("It is in {}, which is on no path that was searched.", entry)
		card.Fix = Say("Put {} on the path of {}.", entry, Loader(e.Loader))
	}
	card.Change = r.addToPath(e.Loader, entry)
	return card
}

// skipsPlatform goes by the name alone, as the files do not include the JDK's.
func (r *reader) skipsPlatform(a attempt) *Card {
	e := a.request
	if r.isOn8 || slices.Contains(a.loaders, trace.Platform) || !strings.HasPrefix(e.Class, "java.") && !strings.HasPrefix(e.Class, "javax.") {
		return nil
	}
	return &Card{
		Code:  SkipsPlatform,
		Cause: Say("The request never reached {}, which since Java 9 holds parts of the JDK such as {}. A null parent is {} alone.", Loader(trace.Platform), "java.sql", Loader(trace.Bootstrap)),
		Fix:   Say("If the class is the JDK's, make {} an ancestor of {}. Otherwise put its jar on the path.", Loader(trace.Platform), Loader(e.Loader)),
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
		return &Card{Code: NearMiss, Cause: Say("That is the name of a file, and a loader takes the name of a class."), Fix: Say("Ask for {}.", name)}
	}
	near, found := r.files.nearest(class)
	if !found {
		return nil
	}
	name := near.className()
	if folder, _ := strings.CutSuffix(near.path, "/"+fileOf(class)); near.nested != "" || strings.HasSuffix(folder, "-INF/classes") {
		return &Card{
			Code:  PackedForLaunch,
			Cause: Say("{} has it within {}, where its own launcher looks. A class path sees neither inner folders nor nested jars.", near.entry, cmp.Or(near.nested, folder)),
			Fix:   Say("Depend on the plain jar, or name the inner folder and unpack the nested jars."),
		}
	}
	card := &Card{Code: NearMiss, Fix: Say("Ask for {} exactly.", name)}
	switch {
	case strings.EqualFold(name, class):
		card.Cause = Say("{} has {}, which differs in letter case.", near.entry, name)
	case strings.ReplaceAll(name, "$", ".") == class:
		card.Cause = Say("{} has {}: a nested class's binary name has a dollar sign.", near.entry, name)
	default:
		card.Cause = Say("{} has {}, in another package.", near.entry, name)
		card.Fix = Say("Ask for {}, or, if that name starts with a folder that is not part of the package, put that folder on the path.", name)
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
		Cause: Say("{} has files under {} but no entry for the folder itself, so {} does not find it. A scan of that package finds nothing, although its classes load by name.",
			search.Place(), folder, Loader(search.Loader)),
		Fix: Say("Build the jar with directory entries."),
	}
}
