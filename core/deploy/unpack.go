package deploy

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/classpath"
	"loaderlab/core/guestos"
	"loaderlab/core/lab"
	"loaderlab/core/scenario"
)

// kind is a way to bundle an application.
type kind string

const (
	war  kind = "war"
	ear  kind = "ear"
	boot kind = "boot"
)

const (
	webFolder      = "WEB-INF/"
	bootFolder     = "BOOT-INF/"
	webDescriptor  = webFolder + "web.xml"
	earDescriptor  = "META-INF/application.xml"
	classPathIndex = "classpath.idx"
)

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// UnpackedName returns the folder into which a bundle is unpacked: "shop_war" for "shop.war".
func UnpackedName(file string) string {
	extension := path.Ext(file)
	return strings.TrimSuffix(file, extension) + "_" + strings.ToLower(strings.TrimPrefix(extension, "."))
}

// Unpacker opens bundles. All that it unpacks counts against the limits of a lab.
type Unpacker struct {
	// Yield, if set, is called after each file.
	Yield func()

	size  int64
	count int
}

// Unpack returns the files of a bundle that loaders and hosts read, by their paths in it, or nil if it is no bundle or is unreadable.
// A Spring Boot jar, or a war under another name, counts only if it is launched. Files that are stored uncompressed are views of data.
func (u *Unpacker) Unpack(name string, data []byte, launched bool) (map[string][]byte, error) {
	if !launched && !hasExtension(name, ".war", ".ear") {
		return nil, nil
	}
	jar := classpath.OpenJar(name, data, scenario.OldestTarget) // which leaves versioned entries under their own names
	if jar.Err != nil {
		return nil, nil
	}
	var err error
	files := map[string][]byte{}
	switch {
	case hasExtension(name, ".ear"):
		err = u.extract(files, jar, func(member string) bool {
			return hasExtension(member, ".jar", ".war") || member == earDescriptor || strings.Contains(member, "/"+webFolder) || strings.Contains(member, ".jar/")
		})
		for _, member := range slices.Sorted(maps.Keys(files)) {
			if hasExtension(member, ".war") && err == nil {
				err = u.unpackInto(files, member)
			}
		}
	case !hasExtension(name, ".jar") && slices.ContainsFunc(jar.Members, isWarContent):
		err = u.extract(files, jar, func(member string) bool {
			return strings.HasPrefix(member, webFolder) || member == classpath.ManifestName
		})
		keepOrder(files, jar, webFolder)
	case slices.ContainsFunc(jar.Members, isIn(bootFolder)) && startsBoot(jar.Manifest.Main):
		err = u.extract(files, jar, func(member string) bool {
			return strings.HasPrefix(member, bootFolder) || strings.HasPrefix(member, "META-INF/")
		})
		keepOrder(files, jar, bootFolder)
		// The application finds the jar's own META-INF through its parent. Here the packed jar is on no path.
		for _, member := range slices.Sorted(maps.Keys(files)) {
			if strings.HasPrefix(member, "META-INF/") && member != classpath.ManifestName {
				files[bootFolder+"classes/"+member] = files[member]
				delete(files, member)
			}
		}
	}
	if err != nil {
		return nil, &archive.Error{Path: name, Err: err}
	} else if len(files) == 0 {
		return nil, nil
	}
	return files, nil
}

// isWarContent reports whether a member makes an archive a war that has something to check.
func isWarContent(member *classpath.Member) bool {
	return member.Name == webDescriptor || classPathFolder(member.Name) != "" && strings.HasPrefix(member.Name, webFolder)
}

func isIn(folder string) func(*classpath.Member) bool {
	return func(member *classpath.Member) bool { return strings.HasPrefix(member.Name, folder) }
}

// unpackInto puts a war's files in its place among those of an ear. Nothing is nested more deeply than that.
func (u *Unpacker) unpackInto(files map[string][]byte, name string) error {
	size := int64(len(files[name]))
	u.size -= size
	inner, err := u.Unpack(name, files[name], false)
	if inner == nil {
		u.size += size
		return err
	}
	delete(files, name)
	for member, data := range inner {
		files[UnpackedName(name)+"/"+member] = data
	}
	return nil
}

// startsBoot is false for a jar whose Main-Class would be started directly, from a class path that misses BOOT-INF.
func startsBoot(manifest classpath.Section) bool {
	return manifest["start-class"] != "" || manifest["main-class"] == ""
}

// startClass returns the class that Spring Boot's launcher starts.
func startClass(manifest string) string { return classpath.ParseManifest(manifest).Main["start-class"] }

// keepOrder writes the index that older Spring Boot archives lack, since a folder forgets the order of their jars.
func keepOrder(files map[string][]byte, jar *classpath.Entry, folder string) {
	if files[folder+classPathIndex] != nil || jar.Manifest.Main["start-class"] == "" {
		return
	}
	var index []byte
	for _, member := range jar.Members {
		if hasExtension(member.Name, ".jar") {
			index = fmt.Appendf(index, "- \"%s\"\n", member.Name)
		}
	}
	files[folder+classPathIndex] = index
}

// extract checks the limits on the declared sizes before it inflates anything. It passes over names that could leave the folder.
func (u *Unpacker) extract(files map[string][]byte, jar *classpath.Entry, wanted func(member string) bool) error {
	members := slices.DeleteFunc(slices.Clone(jar.Members), func(member *classpath.Member) bool {
		return !wanted(member.Name) || scenario.CheckPath(member.Name) != nil
	})
	for _, member := range members {
		u.size += min(member.Size, lab.MaxBytes+1)
	}
	switch u.count += len(members); {
	case u.size > lab.MaxBytes:
		return fmt.Errorf("unpacking it would pass the limit of %d MB", lab.MaxBytes>>20)
	case u.count > lab.MaxFiles:
		return fmt.Errorf("unpacking it would pass the limit of %d files", lab.MaxFiles)
	}
	for _, member := range members {
		data, _ := member.ReadUpTo(lab.MaxBytes, nil) // what is damaged stays so, for the findings to report
		if data == nil {
			data = []byte{}
		}
		if files[member.Name] = data; u.Yield != nil {
			u.Yield()
		}
	}
	// A name cannot be both a file and a folder.
	for _, member := range members {
		for folder := path.Dir(member.Name); folder != "."; folder = path.Dir(folder) {
			delete(files, folder)
		}
	}
	return nil
}

func addUnder(guest *guestos.FS, folder string, files map[string][]byte) error {
	for name, data := range files {
		if err := guest.AddFile(folder+"/"+name, data); err != nil {
			return err
		}
	}
	return nil
}
