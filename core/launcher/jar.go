package launcher

import (
	"bytes"
	"encoding/binary"

	"loaderlab/core/guestos"
)

// hasManifest makes the launcher's quick check of a jar: it ends as a zip file does, and its directory
// names a manifest. The class library finds any other fault, so only the file's end is read.
func hasManifest(jar string, files *guestos.FS) bool {
	const (
		endSignature  = "PK\x05\x06"
		endSize       = 22
		directorySize = 12       // its offset in the end record
		reach         = 66 << 10 // the end records and the longest comment
	)
	tail, err := files.ReadTail(jar, reach)
	end := bytes.LastIndex(tail, []byte(endSignature))
	if err != nil || end < 0 || end+endSize > len(tail) {
		return false
	}
	tail, err = files.ReadTail(jar, reach+int64(binary.LittleEndian.Uint32(tail[end+directorySize:])))
	const manifest = "META-INF/MANIFEST.MF"
	return err == nil && (bytes.Contains(tail, []byte(manifest)) || bytes.Contains(bytes.ToUpper(tail), []byte(manifest)))
}
