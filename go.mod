module loaderlab

go 1.26.0

require (
	github.com/klauspost/compress v1.20.5 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
	maragu.dev/gomponents v1.4.0 // indirect
)
