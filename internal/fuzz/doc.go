// Package fuzz has only tests, which feed generated input to the parsers of users' files. A plain `go test` runs
// each on its seeds and on seeded damage to them, and docs/development.md says how to fuzz.
package fuzz
