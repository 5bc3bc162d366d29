package classpath

import (
	"path"
	"strings"
)

// Artifacts returns the versions of the Maven artifacts that the jar was built from, by "group/artifact".
func (e *Entry) Artifacts() map[string]string {
	versions := map[string]string{}
	for _, m := range e.maven {
		if artifact, ok := strings.CutSuffix(strings.TrimPrefix(m.Name, mavenFolder), "/pom.properties"); ok {
			text, _ := m.Read() // then it has no version
			for line := range strings.Lines(string(text)) {
				if version, ok := strings.CutPrefix(line, "version="); ok {
					versions[artifact] = strings.TrimSpace(version)
				}
			}
		}
	}
	return versions
}

// Version returns the jar's own version, or "" if its metadata does not tell.
func (e *Entry) Version() string {
	artifacts, own := e.Artifacts(), ""
	for artifact := range artifacts {
		if (len(artifacts) == 1 || strings.HasPrefix(path.Base(e.Path), path.Base(artifact))) && artifact > own {
			own = artifact
		}
	}
	for _, version := range []string{artifacts[own], e.Manifest.Main["implementation-version"], e.Manifest.Main["bundle-version"]} {
		if version != "" {
			return version
		}
	}
	return ""
}

// Services returns the lists of service providers.
func (e *Entry) Services() []*Member { return e.services }
