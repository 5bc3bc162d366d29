package deploy

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"loaderlab/core/scenario"
	"loaderlab/core/strictjson"
)

// ClassPath names the preset that has no host.
const ClassPath = "class-path"

// Preset says how a host arranges its loaders. docs/import.md gives the sources of each.
type Preset struct {
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Aliases []string `json:"aliases"`

	// Opens is the kind of bundle for which it can be chosen unasked. Among such presets, Signs are texts in the class files and
	// descriptors that are meant for this one, and Needs are packages which, if a war uses them and lacks them, call for it too.
	Opens kind     `json:"opens"`
	Signs []string `json:"signs"`
	Needs []string `json:"needs"`

	// Host takes the host's own jars, which Marks tell by their classes.
	Host  *scenario.Loader `json:"host"`
	Marks []string         `json:"marks"`
	// Application is the pattern for the loaders of the user's files. It is a child of Host unless it says otherwise.
	Application scenario.Loader `json:"application"`
	// Apart gives each "jar" or each "folder" that has entry points a loader of its own, and with Neighbours these see each other.
	Apart      string `json:"apart"`
	Neighbours bool   `json:"neighbours"`
	// Restarts puts all files on Host, and the user's own classes on Application too.
	Restarts bool `json:"restarts"`

	Entries entryRules `json:"entries"`
}

//go:embed presets.json
var presets string

// Presets returns new copies of all presets.
func Presets() (all []*Preset) {
	if err := strictjson.Unmarshal([]byte(presets), &all); err != nil {
		panic(fmt.Errorf("presets.json: %w", err))
	}
	return all
}

// PresetNamed returns a preset by its name or an alias.
func PresetNamed(name string) (*Preset, error) {
	var names []string
	for _, p := range Presets() {
		if p.Name == name || slices.Contains(p.Aliases, name) {
			return p, nil
		}
		names = append(names, p.Name)
	}
	return nil, fmt.Errorf("there is no host %q (the hosts are %s)", name, strings.Join(names, ", "))
}
