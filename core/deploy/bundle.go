package deploy

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classpath"
)

// bundle is an unpacked war, ear or Spring Boot archive.
type bundle struct {
	kind   kind
	folder string
	// path is its class path, of which own is the application's own code.
	path, own []string
	// provided is what a Spring Boot war adds to the path when it runs without a server.
	provided []string
	start    string    // the class that Spring Boot's launcher starts
	wars     []*bundle // of an ear
}

// kindOf returns the kind of bundle that a folder is, or "".
func (a *application) kindOf(folder string) kind {
	switch {
	case a.isFolder(folder + "/" + bootFolder):
		return boot
	case a.isFolder(folder+"/"+webFolder+"classes") || a.isFolder(folder+"/"+webFolder+"lib"),
		isNamedAs(war, folder) && a.exists(folder+"/"+webDescriptor):
		return war
	case a.exists(folder+"/"+earDescriptor) || isNamedAs(ear, folder):
		return ear
	}
	return ""
}

func (a *application) addBundle(folder string) error {
	if slices.ContainsFunc(a.bundles, func(b *bundle) bool { return b.folder == folder }) {
		return nil
	}
	b, err := a.readBundle(folder, a.kindOf(folder))
	a.bundles = append(a.bundles, b)
	return err
}

func (a *application) readBundle(folder string, k kind) (*bundle, error) {
	b := &bundle{kind: cmp.Or(k, war), folder: folder}
	if k == ear {
		return b, a.readEar(b)
	}
	inner := path.Join(folder, webFolder)
	if k == boot {
		inner = path.Join(folder, bootFolder)
	}
	if a.isFolder(inner + "/classes") {
		b.own = []string{inner + "/classes"}
	}
	b.start = startClass(a.text(folder + "/" + classpath.ManifestName))
	// The launcher puts the jars that its index lacks first.
	index, jars := a.text(inner+"/"+classPathIndex), a.jarsIn(inner+"/lib")
	place := map[string]int{}
	for i, word := range strings.Split(index, `"`) {
		place[path.Base(word)] = i
	}
	slices.SortStableFunc(jars, func(x, y string) int { return cmp.Compare(place[path.Base(x)], place[path.Base(y)]) })
	b.path, b.provided = slices.Concat(b.own, jars), a.jarsIn(inner+"/lib-provided")
	return b, nil
}

func (a *application) jarsIn(folder string) (jars []string) {
	names, _ := a.files.ReadDir(folder) // it need not exist
	for _, name := range names {
		if hasExtension(name, ".jar") {
			jars = append(jars, path.Join(folder, name))
		}
	}
	return jars
}

// readEar follows application.xml or, where that lists no modules, the names of the files.
func (a *application) readEar(b *bundle) error {
	descriptor := a.text(b.folder + "/" + earDescriptor)
	inEar := func(names []string) (files []string) {
		for _, name := range names {
			if isLocal(name) {
				files = append(files, path.Join(b.folder, name))
			}
		}
		return files
	}
	libraries := []string{"lib"}
	if named := elementTexts(descriptor, "library-directory"); named != nil {
		libraries = named[:1]
	}
	for _, folder := range inEar(libraries) {
		b.path = a.jarsIn(folder)
	}
	wars := inEar(elementTexts(descriptor, "web-uri"))
	if b.own = inEar(elementTexts(descriptor, "ejb")); len(b.own)+len(wars) == 0 {
		names, _ := a.files.ReadDir(b.folder) // it has been found
		b.own = a.jarsIn(b.folder)
		wars = slices.DeleteFunc(inEar(names), func(name string) bool { return !hasExtension(name, ".war") && a.kindOf(name) != war })
	}
	b.path = append(b.path, b.own...)
	for _, name := range wars {
		if err := a.addWar(b, name); err != nil {
			return err
		}
	}
	return nil
}

func isLocal(name string) bool {
	return name != "" && !slices.Contains(strings.Split(name, "/"), "..")
}

// addWar adds a war to an ear. One that is missing or unreadable goes on the ear's path, for the findings to report.
func (a *application) addWar(to *bundle, name string) error {
	folder := name
	if !a.exists(name) {
		folder = UnpackedName(name)
	} else if !a.isFolder(name) {
		var err error
		if folder, err = a.unpack(name, false); err != nil {
			return err
		}
	}
	if folder == "" || !a.isFolder(folder) {
		to.path = append(to.path, name)
		return nil
	}
	b, err := a.readBundle(folder, war)
	to.wars = append(to.wars, b)
	manifest := classpath.ParseManifest(a.text(folder + "/" + classpath.ManifestName))
	for _, jar := range classpath.References(name, manifest.Main["class-path"]) {
		if strings.HasPrefix(jar, to.folder+"/") && a.exists(jar) && !slices.Contains(to.path, jar) {
			to.path = append(to.path, jar)
		}
	}
	return err
}

// all returns the bundle's path, and those of its wars.
func (b *bundle) all() []string {
	names := b.path
	for _, inner := range b.wars {
		names = slices.Concat(names, inner.path)
	}
	return names
}
