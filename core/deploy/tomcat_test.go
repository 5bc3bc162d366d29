//go:build !js

package deploy_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/deploy"
	"loaderlab/core/scenario"
)

func TestTomcatAndItsPresetPickTheSameJars(t *testing.T) {
	files, server := built(t, "tomcat"), []string{"app", "common.jar", "lib/tomcat10-embed-core.jar", "lib/tomcat10-annotations-api.jar"}
	s := must(deploy.Open(files, deploy.Inputs{Paths: append([]string{"base/webapps/shop"}, server...), Host: "tomcat-10"}))
	var names []string
	for _, entry := range append([]string{"common.jar"}, s.Loader("shop").Path...) {
		for _, member := range classpath.Open(files, entry, scenario.Release).Members {
			if member.Class() != "" {
				names = append(names, classfile.Dotted(member.Class()))
			} else if strings.HasSuffix(member.Name, ".txt") {
				names = append(names, member.Name)
			}
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	real := run(t, built(t, "tomcat"), nil, append([]string{"-cp", strings.Join(server, ":"), "Main"}, names...)...)
	if strings.Count(real, " from ") != len(names) || len(names) < 30 {
		t.Fatalf("for %d names Tomcat prints:\n%s", len(names), real)
	}
	s.Steps = []scenario.Step{{Do: scenario.Main, Loader: "shop", Class: "Main$Sources", Args: names}}
	_, preset, _ := strings.Cut(run(t, files, s), "\n")
	preset, _, _ = strings.Cut(preset, "   ok: ")
	if diff := cmp.Diff(real, preset); diff != "" {
		t.Errorf("Tomcat, against the preset:\n%s", diff)
	}
}
