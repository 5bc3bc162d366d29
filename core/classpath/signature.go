package classpath

import (
	"bytes"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"maps"
	"path"
	"slices"
	"strings"
)

// Signature returns the signature file of a signed jar, or nil. Only digests are ever compared, and no certificate is read.
// A jar that is signed with SHA-1 or MD5 counts as unsigned, as it does to current JDKs.
func (e *Entry) Signature() *Member {
	for _, m := range e.Members {
		stem, isSignature := strings.CutSuffix(m.Name, ".SF")
		if !isSignature || e.Folder || path.Dir(stem) != "META-INF" {
			continue
		}
		text, _ := m.Read() // then it vouches for nothing
		hasBlock := slices.ContainsFunc([]string{".RSA", ".DSA", ".EC"}, func(kind string) bool { return e.Member(stem+kind) != nil })
		if hasBlock && bytes.Contains(text, []byte("\nSHA-")) {
			return m
		}
	}
	return nil
}

// SignatureFault returns what the JDK says of a signature file that does not fit the jar's manifest, or "".
func (e *Entry) SignatureFault(signature *Member) string {
	var manifest []byte
	if m := e.Member(ManifestName); m != nil {
		manifest, _ = m.Read() // Open has read it before
	}
	text, _ := signature.Read() // and Signature this
	vouched := ParseManifest(string(text))
	if algorithm, fits := vouched.Main.vouchesFor(manifest, "-digest-manifest"); manifest == nil || algorithm != "" && fits {
		return ""
	}
	mainSection := manifest
	for _, blankLine := range []string{"\r\n\r\n", "\n\n"} {
		if at := bytes.Index(mainSection, []byte(blankLine)); at >= 0 {
			mainSection = mainSection[:at+len(blankLine)]
		}
	}
	if _, fits := vouched.Main.vouchesFor(mainSection, "-digest-manifest-main-attributes"); !fits {
		return "Invalid signature file digest for Manifest main attributes"
	}
	for _, name := range slices.Sorted(maps.Keys(vouched.Named)) {
		if e.Manifest.Named[name] == nil {
			return "no manifest section for signature file entry " + name
		}
	}
	return ""
}

// DigestFault returns what the JDK says of a signed jar's member that has changed since, or "".
func (m *Member) DigestFault(data []byte) string {
	if algorithm, fits := m.Entry.Manifest.Named[m.File()].vouchesFor(data, "-digest"); !fits {
		return strings.ToUpper(algorithm) + " digest error for " + m.File()
	}
	return ""
}

// vouchesFor compares the first digest whose name ends in a suffix. Where there is none, anything fits.
func (s Section) vouchesFor(data []byte, suffix string) (algorithm string, fits bool) {
	for _, algorithm := range []string{"sha-256", "sha-384", "sha-512"} {
		if digest, isSet := s[algorithm+suffix]; isSet {
			sum := sha256.New()
			switch algorithm {
			case "sha-384":
				sum = sha512.New384()
			case "sha-512":
				sum = sha512.New()
			}
			sum.Write(data)
			return algorithm, digest == base64.StdEncoding.EncodeToString(sum.Sum(nil))
		}
	}
	return "", true
}
