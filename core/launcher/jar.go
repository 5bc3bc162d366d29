package launcher

import (
	"io"
	"slices"
	"strings"

	"loaderlab/core/guestos"
	"loaderlab/core/library/zipdir"
)

const (
	manifestName = "META-INF/MANIFEST.MF"
	maxManifest  = 16_000_000 // the default of jdk.jar.maxSignatureFileSize
)

// checksJar reports whether the launcher looks into the jar before the VM starts. After 8 it does so only to find
// a splash screen, which a headless program has no use for.
func (p *parser) checksJar() bool {
	return p.alwaysChecksJar || !slices.Contains(p.Properties, Property{"java.awt.headless", "true"})
}

// isLaunchable makes that check, which is stricter than the class library's: the file ends with its end record, the
// manifest's name is in capitals, and each line of its main section is an attribute, even one that has no line end.
func isLaunchable(jar string, files *guestos.FS) bool {
	const endSignature, endSize = "PK\x05\x06", 22
	stat, err := files.Stat(jar)
	if err != nil {
		return false
	}
	archive, err := zipdir.OpenAny64(guestFile{files, jar}, stat.Size)
	if err != nil {
		return false
	}
	end, _ := files.ReadPart(jar, stat.Size-endSize-int64(len(archive.Comment)), int64(len(endSignature)))
	entry, _ := archive.Find(manifestName)
	if string(end) != endSignature || entry == nil {
		return false
	}
	if max(entry.Size, entry.CompressedSize) > maxManifest {
		return true // for the class library to refuse, without the host unpacking it
	}
	manifest, err := archive.ReadFile(manifestName)
	return err == nil && hasOnlyAttributes(string(manifest))
}

func hasOnlyAttributes(manifest string) bool {
	text, _, _ := strings.Cut(manifest, "\x00")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for line := range strings.Lines(strings.ReplaceAll(text, "\n ", "")) {
		if line == "\n" {
			break
		}
		if _, value, _ := strings.Cut(line, ":"); !strings.HasPrefix(value, " ") {
			return false
		}
	}
	return true
}

// guestFile reads only the parts of a jar that are asked for.
type guestFile struct {
	files *guestos.FS
	path  string
}

func (f guestFile) ReadAt(b []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, io.EOF
	}
	data, err := f.files.ReadPart(f.path, offset, int64(len(b)))
	if err == nil && len(data) < len(b) {
		err = io.EOF
	}
	return copy(b, data), err
}
