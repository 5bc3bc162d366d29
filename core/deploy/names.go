package deploy

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
)

// This file tells bundles by the names of their files, for the page, which holds jars and folders and no file system.

// Roots returns the unpacked wars, ears and Spring Boot jars that some files lie in, but none that lies in another.
func Roots(files iter.Seq[string]) (roots []string) {
	found := map[string]bool{}
	for file := range files {
		found[rootOf(file)] = true
	}
	for _, root := range slices.Sorted(maps.Keys(found)) {
		if root != "" && !slices.ContainsFunc(roots, func(outer string) bool { return strings.HasPrefix(root, outer+"/") }) {
			roots = append(roots, root)
		}
	}
	return roots
}

func rootOf(file string) string {
	for at, c := range file {
		if c != '/' {
			continue
		}
		if folder, rest := file[:at], file[at+1:]; isNamedAs(ear, folder) || rest == earDescriptor || classPathFolder(rest) != "" ||
			rest == webDescriptor && isNamedAs(war, folder) {
			return folder
		}
	}
	return ""
}

// isNamedAs tells an unpacked bundle by its name. A web.xml alone does not, as a project's sources have one too.
func isNamedAs(k kind, folder string) bool {
	return hasExtension(folder, "."+string(k)) || strings.HasSuffix(strings.TrimRight(folder, "-0123456789"), "_"+string(k))
}

// PackedName returns the name by which the user knows a folder that may have been unpacked.
func PackedName(folder string) string {
	for _, extension := range []string{"war", "ear", "jar"} {
		if stem, found := strings.CutSuffix(folder, "_"+extension); found {
			return stem + "." + extension
		}
	}
	return folder
}

// classPathFolder returns the folder of classes or of jars with which a path inside a bundle starts, or "".
func classPathFolder(file string) string {
	for _, folder := range []string{webFolder + "classes", webFolder + "lib", webFolder + "lib-provided", bootFolder + "classes", bootFolder + "lib"} {
		if rest, found := strings.CutPrefix(file, folder); found && (rest == "" || rest[0] == '/') {
			return folder
		}
	}
	return ""
}

// Entries makes the jars and folders of files that lie in bundles. What is on no class path goes to its bundle's own folder.
func Entries(files map[string][]byte, yield func()) []*archive.Entry {
	names := map[string]bool{}
	for file := range files {
		name := rootOf(file)
		if hasExtension(file, ".jar") {
			name = file
		}
		for _, folder := range []string{"/" + webFolder + "classes/", "/" + bootFolder + "classes/", ".jar/"} {
			if at := strings.Index(file, folder); at >= 0 {
				name = file[:at+len(folder)-1]
				break
			}
		}
		names[name] = true
	}
	for _, root := range Roots(maps.Keys(files)) {
		names[root] = true
	}
	delete(names, "")
	return archive.Regroup(files, slices.Sorted(maps.Keys(names)), yield)
}

// ShortName returns the end of the path of a jar or folder in a bundle, since all of those start alike.
func ShortName(name string) string {
	switch root := rootOf(name); {
	case root == "":
		return name
	case path.Base(name) == "classes":
		return path.Join(path.Base(path.Dir(name)), "classes")
	}
	return path.Base(name)
}
