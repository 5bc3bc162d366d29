package state

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/deploy"
	"loaderlab/core/lab"
)

func war(t *testing.T, name string, jars ...string) archive.File {
	t.Helper()
	members := map[string][]byte{"WEB-INF/web.xml": []byte("<web-app><servlet-class>p.Page</servlet-class></web-app>"), "index.html": nil}
	for _, name := range jars {
		members["WEB-INF/lib/"+name] = jar(t, name, "p.Tool").Data
	}
	data, err := archive.Zip(members)
	if err != nil {
		t.Fatal(err)
	}
	return archive.File{Path: name, Data: data}
}

func wantPath(t *testing.T, s *State, loader string, want ...string) {
	t.Helper()
	if l := s.Scenario.Loader(loader); l == nil || !slices.Equal(l.Path, want) {
		t.Fatalf("%s is %+v, want the path %q; the notices are %v", loader, l, want, s.Notices)
	}
}

func TestWarsJoinAndReplaceEachOther(t *testing.T) {
	s := opened(t)
	s.AddFiles([]archive.File{war(t, "shop.war", "b.jar", "a.jar")}, nil, "")
	s.AddFiles([]archive.File{jar(t, "server.jar", "p.Bootstrap")}, nil, "common")
	s.AddFiles([]archive.File{war(t, "blog.war", "a.jar")}, nil, "")
	wantPath(t, s, "shop", "shop_war/WEB-INF/lib/a.jar", "shop_war/WEB-INF/lib/b.jar")
	s.AddFiles([]archive.File{war(t, "shop.war", "c.jar")}, nil, "")
	wantPath(t, s, "shop", "shop_war/WEB-INF/lib/c.jar")
	wantPath(t, s, "blog", "blog_war/WEB-INF/lib/a.jar")
	wantPath(t, s, "common", "server.jar")
	if s.File("shop_war/WEB-INF/lib/a.jar") != nil {
		t.Error("a jar of the earlier war has stayed")
	}
	for range 4 {
		s.Apply(Action{Do: Undo})
	}
	wantPath(t, s, "a", "plugin.jar")
}

func TestANewerWarKeepsItsServerAndEntryPoints(t *testing.T) {
	s := opened(t)
	s.AddFiles([]archive.File{war(t, "shop.war", "a.jar")}, nil, "")
	s.Apply(Action{Do: LayOutAs, Value: "tomcat-9"})
	s.Apply(Action{Do: SetKey, Name: "shop", Key: "entries", Value: "p.Impl, p.Gone"})
	s.AddFiles([]archive.File{war(t, "shop.war", "a.jar", "b.jar")}, nil, "")
	if host, entries := presetOf(s.hostLoader()), s.Scenario.Loader("shop").Entries; host != "tomcat-9" || !slices.Equal(entries, []string{"p.Page", "p.Impl"}) {
		t.Error(host, entries)
	}
}

func TestWhatAHostDoesSurvivesEdits(t *testing.T) {
	s := opened(t)
	s.Scenario.Target = 11
	s.AddFiles([]archive.File{war(t, "shop.war", "a.jar")}, nil, "")
	provided := s.Scenario.Loader("common").Provides
	for _, a := range []Action{
		{Do: SetKey, Name: "app", Key: "entries", Value: "p.A, p.B"}, {Do: StartRename, Name: "shop"}, {Do: Rename, Name: "shop", Value: "web"},
		{Do: SetKind, Name: "common", Value: string(ByPlaces)}, {Do: ShowAsJava, Name: "web"}, {Do: ShowAsJava, Name: "common"}, {Do: Undo}, {Do: Redo},
	} {
		if s.Apply(a); slices.ContainsFunc(s.Notices, func(n Notice) bool { return n.Problem }) {
			t.Fatal(a, s.Notices)
		}
	}
	want := []any{11, provided, []string{"p.Page"}, []string{"p.A", "p.B"}, nil}
	for way, s := range reopened(t, s) {
		got := []any{s.Scenario.Target, s.Scenario.Loader("common").Provides, s.Scenario.Loader("web").Entries, s.app().Entries, s.Scenario.Validate()}
		if len(provided) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", way, got, want)
		}
		s.Apply(Action{Do: LayOutAs, Value: "tomcat-9"})
		if wantPath(t, s, "shop", "shop_war/WEB-INF/lib/a.jar"); s.Scenario.Target != 11 {
			t.Errorf("%s: the target is now %d", way, s.Scenario.Target)
		}
	}
}

// reopened returns what each way of keeping the work brings back.
func reopened(t *testing.T, s *State) map[string]*State {
	t.Helper()
	var files []archive.File
	for name, data := range s.Lab().Files {
		files = append(files, archive.File{Path: name, Data: data})
	}
	file, fileErr := s.Lab().File()
	link, linkErr := s.Lab().Link()
	saved, savedErr := lab.ReadFile(file)
	linked, linkedErr := lab.ReadLink(link)
	kept, keptErr := ReadWork(s.Work().Head(), files, func() {})
	if err := errors.Join(fileErr, linkErr, savedErr, linkedErr, keptErr); err != nil {
		t.Fatal(err)
	}
	ways := map[string]*State{"file": New(), "link": New(), "autosave": New()}
	ways["file"].OpenFile("saved", saved, saved.Arrange(func() {}))
	ways["link"].OpenFile("linked", linked, linked.Arrange(func() {}))
	ways["autosave"].Resume(kept)
	return ways
}

func TestOddWarsAreLaidOutAndUnusableOnesNamed(t *testing.T) {
	whole := war(t, "", "a.jar").Data
	for name, data := range map[string][]byte{"shop.WAR": whole, "shop.war": append([]byte("#!/bin/sh\n"), whole...), "shop.war.original": whole} {
		s := opened(t)
		s.AddFiles([]archive.File{{Path: name, Data: data}}, nil, "")
		wantPath(t, s, "shop", deploy.UnpackedName(name)+"/WEB-INF/lib/a.jar")
	}
	s := opened(t)
	s.AddFiles([]archive.File{war(t, "pages.war"), {Path: "cut.war", Data: whole[:60]}, {Path: "empty.ear"}}, nil, "")
	wantPath(t, s, "pages")
	if told := fmt.Sprint(s.Notices); !strings.Contains(told, "cut.war: the jar is truncated") || !strings.Contains(told, "empty.ear: the file is empty") {
		t.Error(told)
	}
}

func TestAFolderOfJarsStartsNoneAndKeepsTheDamaged(t *testing.T) {
	s := opened(t)
	s.AddFiles([]archive.File{jar(t, "lib/b.jar", "p.Tool"), {Path: "lib/cut.jar", Data: []byte("PK\x03\x04")}, jar(t, "lib/a.jar", "")}, nil, "")
	if wantPath(t, s, "app", "lib/a.jar", "lib/b.jar", "lib/cut.jar"); len(s.Scenario.Steps) > 0 {
		t.Error(s.Scenario.Steps)
	}
}

func TestAPastedCommandWaitsForItsFiles(t *testing.T) {
	s := opened(t)
	s.Apply(Action{Do: Paste, Value: "java -cp /opt/b.jar:/opt/lib/*:/opt/a.jar p.Impl"})
	s.AddFiles([]archive.File{jar(t, "a.jar", "p.Other")}, nil, "")
	if missing := s.MissingOn(s.app()); !slices.Equal(missing, []string{"b.jar", "lib/*"}) {
		t.Error(missing)
	}
	s.Apply(Action{Do: Undo})
	s.AddFiles([]archive.File{jar(t, "lib/x.jar", ""), jar(t, "a.jar", "p.Other"), jar(t, "b.jar", "")}, nil, "")
	if wantPath(t, s, "app", "b.jar", "lib/x.jar", "a.jar"); len(s.Scenario.Steps) != 1 || s.Scenario.Steps[0].Class != "p.Impl" {
		t.Error(s.Scenario.Steps)
	}
}

func TestAFolderOfWebApplicationsLeavesAProgramInPlace(t *testing.T) {
	s := New()
	drop(s, jar(t, "main.jar", "p.Impl"))
	drop(s, archive.File{Path: "base/webapps/shop/WEB-INF/web.xml", Data: []byte("<web-app/>")})
	if len(s.Scenario.Steps) != 1 || len(s.Scenario.Loaders) != 1 || s.JobFiles()["base/webapps/shop/WEB-INF/web.xml"] == nil {
		t.Errorf("got %+v", s.Scenario)
	}
}
