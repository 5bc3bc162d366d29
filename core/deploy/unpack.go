package deploy

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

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

	size     uint64
	count    int
	inflater io.ReadCloser
}

// Unpack returns the files of a bundle that loaders and hosts read, by their paths in it, or nil if it is no bundle or is unreadable.
// A Spring Boot jar, or a war under another name, counts only if it is launched. Files that are stored uncompressed are views of data.
func (u *Unpacker) Unpack(name string, data []byte, launched bool) (map[string][]byte, error) {
	if !launched && !hasExtension(name, ".war", ".ear") {
		return nil, nil
	}
	zipped, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil
	}
	files := map[string][]byte{}
	switch {
	case hasExtension(name, ".ear"):
		err = u.extract(files, zipped, data, func(member string) bool {
			return hasExtension(member, ".jar", ".war") || member == earDescriptor || strings.Contains(member, "/"+webFolder) || strings.Contains(member, ".jar/")
		})
		for _, member := range slices.Sorted(maps.Keys(files)) {
			if hasExtension(member, ".war") && err == nil {
				err = u.unpackInto(files, member)
			}
		}
	case !hasExtension(name, ".jar") && slices.ContainsFunc(zipped.File, isWarContent):
		err = u.extract(files, zipped, data, func(member string) bool {
			return strings.HasPrefix(member, webFolder) || member == classpath.ManifestName
		})
		keepOrder(files, zipped, webFolder)
	case slices.ContainsFunc(zipped.File, isIn(bootFolder)) && u.startsBoot(zipped, data):
		err = u.extract(files, zipped, data, func(member string) bool {
			return strings.HasPrefix(member, bootFolder) || strings.HasPrefix(member, "META-INF/")
		})
		keepOrder(files, zipped, bootFolder)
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
func isWarContent(member *zip.File) bool {
	return member.Name == webDescriptor || classPathFolder(member.Name) != "" && strings.HasPrefix(member.Name, webFolder) && !strings.HasSuffix(member.Name, "/")
}

func isIn(folder string) func(*zip.File) bool {
	return func(member *zip.File) bool { return strings.HasPrefix(member.Name, folder) }
}

// unpackInto puts a war's files in its place among those of an ear. Nothing is nested more deeply than that.
func (u *Unpacker) unpackInto(files map[string][]byte, name string) error {
	size := uint64(len(files[name]))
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
func (u *Unpacker) startsBoot(zipped *zip.Reader, data []byte) bool {
	at := slices.IndexFunc(zipped.File, func(member *zip.File) bool { return member.Name == classpath.ManifestName })
	if at < 0 || zipped.File[at].UncompressedSize64 > archive.MaxClassSize {
		return at < 0
	}
	manifest := string(u.read(zipped.File[at], data))
	return startClass(manifest) != "" || classpath.ParseManifest(manifest).Main["main-class"] == ""
}

// startClass returns the class that Spring Boot's launcher starts.
func startClass(manifest string) string { return classpath.ParseManifest(manifest).Main["start-class"] }

// keepOrder writes the index that older Spring Boot archives lack, since a folder forgets the order of their jars.
func keepOrder(files map[string][]byte, zipped *zip.Reader, folder string) {
	if files[folder+classPathIndex] != nil || startClass(string(files[classpath.ManifestName])) == "" {
		return
	}
	var index []byte
	for _, member := range zipped.File {
		if hasExtension(member.Name, ".jar") {
			index = fmt.Appendf(index, "- \"%s\"\n", member.Name)
		}
	}
	files[folder+classPathIndex] = index
}

// extract checks the limits on the declared sizes before it inflates anything. It passes over names that could leave the folder.
func (u *Unpacker) extract(files map[string][]byte, zipped *zip.Reader, data []byte, wanted func(member string) bool) error {
	members := slices.DeleteFunc(slices.Clone(zipped.File), func(member *zip.File) bool {
		return !wanted(member.Name) || scenario.CheckPath(member.Name) != nil
	})
	for _, member := range members {
		u.size += min(member.UncompressedSize64, lab.MaxBytes+1)
	}
	switch u.count += len(members); {
	case u.size > lab.MaxBytes:
		return fmt.Errorf("unpacking it would pass the limit of %d MB", lab.MaxBytes>>20)
	case u.count > lab.MaxFiles:
		return fmt.Errorf("unpacking it would pass the limit of %d files", lab.MaxFiles)
	}
	for _, member := range members {
		if files[member.Name] = u.read(member, data); u.Yield != nil {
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

// read returns as much of a member as can be read. What is damaged stays so, for the findings to report.
func (u *Unpacker) read(member *zip.File, data []byte) []byte {
	start, err := member.DataOffset()
	if err != nil || start < 0 || start > int64(len(data)) {
		return []byte{}
	}
	packed := data[start:]
	size := min(member.CompressedSize64, uint64(len(packed)))
	if member.Method == zip.Store {
		size = min(size, member.UncompressedSize64)
		return packed[:size:size]
	}
	source := bytes.NewReader(packed[:size])
	if resetter, ok := u.inflater.(flate.Resetter); !ok || resetter.Reset(source, nil) != nil {
		u.inflater = flate.NewReader(source)
	}
	content := make([]byte, member.UncompressedSize64)
	read, _ := io.ReadFull(u.inflater, content)
	return content[:read]
}

func addUnder(guest *guestos.FS, folder string, files map[string][]byte) error {
	for name, data := range files {
		if err := guest.AddFile(folder+"/"+name, data); err != nil {
			return err
		}
	}
	return nil
}
