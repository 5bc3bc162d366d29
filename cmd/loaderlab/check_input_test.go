package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// zipped returns an archive of names and contents, with no entries for folders.
func zipped(t *testing.T, members ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for member := range slices.Chunk(members, 2) {
		file, err := archive.CreateHeader(&zip.FileHeader{Name: member[0]})
		check(t, err)
		_, err = file.Write([]byte(member[1]))
		check(t, err)
	}
	check(t, archive.Close())
	return data.String()
}

func TestCheckReadsOddArchives(t *testing.T) {
	enterCase(t, "testdata/check.txtar")
	t.Chdir("lab")
	read := func(name string) string {
		data, err := os.ReadFile(name)
		check(t, err)
		return string(data)
	}
	var crowd []string // too many for the original zip format
	for i := range 1 << 16 {
		crowd = append(crowd, strconv.Itoa(i), "")
	}
	const script, pageName, pricesName = "#!/bin/sh\nexec java -jar $0\n", "WEB-INF/classes/shop/Page.class", "WEB-INF/lib/prices.jar"
	war, err := zip.OpenReader("shop.war")
	check(t, err)
	page, err := fs.ReadFile(war, pageName)
	check(t, errors.Join(err, war.Close()))
	prices := read("lib/prices.jar")
	lacking := []string{pageName, string(page)}
	whole := append(lacking, pricesName, prices)

	for name, pack := range map[string]func(members []string) string{
		"plain.war":  func(members []string) string { return zipped(t, members...) },
		"UPPER.WAR":  func(members []string) string { return zipped(t, members...) },
		"script.war": func(members []string) string { return script + zipped(t, members...) },
		"zip64.war":  func(members []string) string { return zipped(t, slices.Concat(crowd, members)...) },
		"twice.war":  func(members []string) string { return zipped(t, append([]string{pageName, "earlier"}, members...)...) },
		"damaged.war": func(members []string) string {
			return zipped(t, append([]string{"WEB-INF/lib/cut.jar", prices[:99], "WEB-INF/lib/empty.jar", "", "WEB-INF/classes/Cut.class", string(page[:40])}, members...)...)
		},
		"inner.ear": func(members []string) string { return zipped(t, "cut.war", "PK", "SHOP.WAR", zipped(t, members...)) },
	} {
		for want, members := range map[string][]string{"": whole, "prices.Prices": lacking} {
			check(t, os.WriteFile(name, []byte(pack(members)), 0o644))
			if _, got, _ := strings.Cut(firstError(t, name), " "); got != want {
				t.Errorf("%s: the first error is about %q, want %q", name, got, want)
			}
		}
	}
	_, report, _ := command(t, "", "check damaged.war inner.ear")
	for _, name := range []string{"cut.jar", "empty.jar", "Cut", "cut.war"} {
		if !strings.Contains(report, name) {
			t.Errorf("no finding names %s:\n%s", name, report)
		}
	}

	for name, content := range map[string]string{"empty.war": "", "cut.ear": read("shop.war")[:200], "page.jar": "<html>", "none.jar": zipped(t)} {
		check(t, os.WriteFile(name, []byte(content), 0o644))
		if status, stdout, stderr := command(t, "", "check --json "+name); status != statusBadInput || stdout != "" || !strings.Contains(stderr, name) {
			t.Errorf("%s alone: status %d and %q", name, status, stdout+stderr)
		}
		if got := firstError(t, "tool.jar "+name); got != "missing-class prices.Prices" {
			t.Errorf("beside %s, the first error is %q", name, got)
		}
	}
}
