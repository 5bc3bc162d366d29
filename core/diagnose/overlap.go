package diagnose

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/explain"
	"loaderlab/core/scenario"
)

// overlap is a set of files that two entries both have. The first is the one in use, or the upper one.
type overlap struct {
	first, second spot
	members       []*classpath.Member // of second
	different     []*classpath.Member
}

type overlapKey struct {
	code            Code
	first, second   *classpath.Entry
	definer, holder *classpath.Loader
}

// overlaps keeps the order in which they were met.
type overlaps struct {
	keys  []overlapKey
	byKey map[overlapKey]*overlap
}

func (all *overlaps) add(code Code, first, second spot) {
	key := overlapKey{code, first.entry(), second.entry(), first.loader, second.loader}
	o := all.byKey[key]
	if o == nil {
		o = &overlap{first: first, second: second}
		all.byKey[key], all.keys = o, append(all.keys, key)
	}
	if o.members = append(o.members, second.member); first.member == nil || first.member.Checksum() != second.member.Checksum() {
		o.different = append(o.different, second.member)
	}
}

// compareCopies finds which copy of each file each loader uses. It returns the sweep of the classes that are in use.
func (c *checker) compareCopies() (*sweep, *overlaps) {
	rest, all := &sweep{checker: c}, &overlaps{byKey: map[overlapKey]*overlap{}}
	packages := map[*classpath.Loader]map[string]spot{}
	plugins := map[*classpath.Entry]*classpath.Loader{} // by the first on their path
	for _, l := range c.Loaders {
		if len(l.Search) > 0 {
			plugins[l.Search[0]] = l
		}
	}
	for _, l := range c.Loaders {
		asked := slices.DeleteFunc(slices.Clone(l.Asked()), func(other *classpath.Loader) bool { return len(other.Search)+len(other.Provides) == 0 })
		packages[l] = map[string]spot{}
		for _, e := range l.Search {
			for _, m := range e.Members {
				own := spot{m.Class(), l, m}
				if own.class == "" && !isShadowable(m.Name) || isLaunchFolder(m.Name) {
					continue
				}
				found := l.Find(m.Name)
				winner := spot{own.class, found.Loader, found.Member}
				switch {
				case found.Loader == nil && own.class != "" && scenario.IsBuiltIn(l.Name):
					all.add(SplitPackage, spot{class: own.class, loader: c.Loaders[0]}, own)
				case found.Loader == nil || found.Provided:
				case own.class == "":
					if found.Member != m {
						all.add(ShadowedResource, winner, own)
					}
				case winner != own:
					all.add(DuplicateClasses, winner, own)
				default:
					rest.classes = append(rest.classes, own)
					c.noteTwins(all, own, asked)
					c.noteBundled(all, own, plugins)
					if _, isKnown := packages[l][classfile.PackageOf(own.class)]; !isKnown {
						packages[l][classfile.PackageOf(own.class)] = own
					}
					if first := packages[l][classfile.PackageOf(own.class)]; first.entry() != e {
						all.add(SplitPackage, first, own)
					}
				}
			}
		}
	}
	for _, own := range rest.classes {
		for _, other := range own.loader.Asked() {
			if first, has := packages[other][classfile.PackageOf(own.class)]; has && !c.twins[own.class] {
				all.add(SplitPackage, first, own)
			}
		}
	}
	c.report.Classes = len(rest.classes)
	return rest, all
}

func (c *checker) noteTwins(all *overlaps, own spot, asked []*classpath.Loader) {
	for _, other := range asked {
		if found := other.Find(own.member.Name); found.Loader == other && (found.Member != nil || found.Provided) {
			c.twins[own.class] = true
			all.add(TwinTypes, spot{own.class, other, found.Member}, own)
		}
	}
}

// noteBundled looks for a class that belongs to a neighbour's own jar, and has been packed into a larger one.
// Other copies in unrelated loaders are what such loaders are for.
func (c *checker) noteBundled(all *overlaps, own spot, plugins map[*classpath.Entry]*classpath.Loader) {
	for _, m := range c.Copies(own.member.Name) {
		other := plugins[m.Entry]
		if other != nil && len(m.Entry.Members) < len(own.entry().Members) && !own.loader.Sees(m.Entry) && !other.Sees(own.entry()) && other.Find(m.Name).Member == m {
			c.twins[own.class] = true
			all.add(TwinTypes, spot{own.class, other, m}, own)
		}
	}
}

// isShadowable leaves out what every jar has, and what is read with getResources.
func isShadowable(name string) bool {
	base := strings.ToLower(path.Base(name))
	return !strings.HasPrefix(name, "META-INF/") && !strings.HasPrefix(name, "OSGI-") && !strings.HasSuffix(name, ".class") && base != "reference.conf" &&
		!slices.ContainsFunc([]string{"license", "licence", "notice", "readme", "about", "copyright", "package.html", "overview.html", "plugin.", "changes"},
			func(start string) bool { return strings.HasPrefix(base, start) })
}

func (c *checker) reportOverlaps(all *overlaps) {
	failed := map[string]bool{} // the twins that have a finding already
	for _, f := range c.failures {
		if f.twin.class == f.subject.class && (f.code == TwinTypes || f.code == Constraint || f.code == NotASubtype) {
			failed[f.subject.class] = true
		}
	}
	for _, key := range all.keys {
		o, code, severity := all.byKey[key], key.code, Note
		items := o.members
		switch code {
		case DuplicateClasses:
			if len(o.different) == 0 {
				code = IdenticalClasses
			} else if items = o.different; o.first.member != nil {
				severity = Warning
			}
		case ShadowedResource:
			if items = o.different; slices.ContainsFunc(items, isSettings) {
				severity = Warning
			}
		case TwinTypes:
			items = slices.DeleteFunc(slices.Clone(items), func(m *classpath.Member) bool { return failed[m.Class()] })
			if at := slices.IndexFunc(items, func(m *classpath.Member) bool { return c.crossing(o, m) != nil }); at >= 0 {
				severity, items[0], items[at] = Warning, items[at], items[0]
			} else if o.first.member == nil {
				severity = Warning
			}
		default:
		}
		g := group{code, key.first, key.second, key.definer.Name + " " + key.holder.Name}
		rank := rankOfOverlap
		if code == IdenticalClasses || code == SplitPackage {
			rank = rankOfRemark
		}
		for _, m := range items {
			c.add(g, severity, rank, nameOf(m), func(f *Finding) {
				f.about(key.first, key.second)
				if m.Class() != "" {
					f.Class = nameOf(m)
				}
				c.describeOverlap(f, o, m)
			})
		}
	}
}

// crossing says what shows that instances of a class pass between its two loaders, or returns nil.
func (c *checker) crossing(o *overlap, m *classpath.Member) explain.Text {
	if caster, isCast := c.casts[m.Class()]; isCast {
		return say(" {} on {} makes such a cast.", caster.name(), caster.loader)
	} else if reader, reads := c.deserializers[o.first.loader]; reads && c.castSerializables[m.Class()] {
		return say(" {} on {} deserialises objects, and so makes instances of that loader's copy.", reader.name(), reader.loader)
	}
	return nil
}

func nameOf(m *classpath.Member) string {
	return cmp.Or(classfile.Dotted(m.Class()), m.Name)
}

func isSettings(m *classpath.Member) bool {
	return !strings.Contains(m.Name, "/") && slices.Contains([]string{".properties", ".xml", ".yml", ".yaml", ".conf", ".json"}, path.Ext(m.Name))
}

// versions names two jars, each with its version of the artifact that both have.
func versions(a, b *classpath.Entry) (first, second explain.Text) {
	inA, inB := a.Artifacts(), b.Artifacts()
	for _, artifact := range slices.Sorted(maps.Keys(inA)) {
		if inB[artifact] != "" {
			name := path.Base(artifact) + " "
			return titled(a, name+inA[artifact]), titled(b, name+inB[artifact])
		}
	}
	return say("{}", a), say("{}", b)
}

func (c *checker) describeOverlap(f *Finding, o *overlap, m *classpath.Member) {
	holder, count := o.second.loader, counted(len(o.members), "class", "classes")
	if o.first.member == nil {
		c.describeOverlapWithHost(f, o, m)
		return
	}
	first, second := versions(o.first.entry(), o.second.entry())
	pair := path.Base(o.first.entry().Path) + " and " + path.Base(o.second.entry().Path)
	if path.Base(o.first.entry().Path) == path.Base(o.second.entry().Path) {
		pair = o.first.entry().Path + " and " + o.second.entry().Path
	}
	winner := say("{}", o.first.entry().Path)
	if o.first.loader != holder {
		winner = say("{} on {}", winner, o.first.loader)
	}
	switch f.Code {
	case DuplicateClasses:
		f.Title = pair + " have different copies of " + counted(len(o.different), "class", "classes").String()
		f.Message = say("{} and {} have different copies of {}. {} gets the one from {}, and never uses the other.", first, second, nameOf(m), holder, winner)
		if len(o.members) > 1 {
			f.Message = append(f.Message, say(" The same goes for all {} that they have in common, of which {}.", count, counted(len(o.different), "differs", "differ"))...)
		}
		f.Fix = say("Keep one version. If a jar bundles a library, use a build that leaves it out or relocates it.")
	case IdenticalClasses:
		if f.Title = pair + " have identical copies of " + count.String(); o.first.entry() == o.second.entry() {
			f.Title = path.Base(o.first.entry().Path) + " is on both " + o.first.loader.Name + " and " + holder.Name
		}
		f.Message = say("{} on {} and {} on {} have identical copies of {}. The first are used, which changes nothing.", first, o.first.loader, second, holder, count)
		f.Fix, f.Change = say("Nothing, until one of them is upgraded."), takeOff(c.Arrangement, holder, o.second.entry())
	case ShadowedResource:
		f.Title = m.Name + " is shadowed"
		f.Message = say("{} and {} have different copies of {}. {} gives {} the one from {}.", first, second, m.Name, "getResource", holder, winner)
		f.Fix = say("Put the one that is meant first, or leave the other out.")
		f.Proof = []scenario.Step{{Do: scenario.Resources, Loader: holder.Name, Resource: m.Name}}
	case SplitPackage:
		pkg := classfile.Dotted(classfile.PackageOf(m.Class()))
		f.Title, f.Message = pair+" share a package", say("{} and {} both have classes in {}.", first, second, cmp.Or(pkg, "the unnamed package"))
		if f.Fix = say("Nothing on a class path. They cannot both be modules."); o.first.loader != holder {
			f.Message = append(f.Message, say(" They are on {} and {}, so neither can use or override what is package-private in the other.", o.first.loader, holder)...)
			f.Fix = say("Put both on one loader, if they belong together.")
		}
	default:
		f.Title = nameOf(m) + " exists twice"
		f.Message = say("{} defines {} from {}, and {} its own from {}. An object that crosses between them cannot be cast.",
			o.first.loader, nameOf(m), first, holder, second)
		f.Message = append(f.Message, c.crossing(o, m)...)
		f.Throws, f.Proof = "java.lang.ClassCastException", []scenario.Step{{Do: scenario.Compare, Loader: holder.Name, Other: o.first.loader.Name, Class: nameOf(m)}}
		c.mendTwins(f, o.second, o.first)
	}
}

func (c *checker) describeOverlapWithHost(f *Finding, o *overlap, m *classpath.Member) {
	e, count := o.second.entry(), counted(len(o.members), "class", "classes")
	switch f.Code {
	case TwinTypes:
		f.Title, f.Throws = nameOf(m)+" exists twice", "java.lang.ClassCastException"
		f.Message = say("{} defines its own {} from {}, and the host provides another through {}. The two cannot be exchanged.", o.second.loader, nameOf(m), e, o.first.loader)
		c.mendTwins(f, o.second, o.first)
	case SplitPackage:
		f.Title = path.Base(e.Path) + " adds to a package of the JDK's"
		f.Message = say("{} has {}, such as {}, in packages that belong to the JDK's modules. {} never searches its path for those.", e, count, nameOf(m), o.second.loader)
		f.Fix = say("Use a version that keeps out of the JDK's packages, if you need them.")
	default:
		f.Title = "The JDK has its own copy of " + count.String() + " in " + path.Base(e.Path)
		f.Message = say("{} gets {} from the JDK, and not from {}.", o.second.loader, nameOf(m), e)
		f.Fix = say("Nothing, unless you count on that jar's version.")
	}
}
