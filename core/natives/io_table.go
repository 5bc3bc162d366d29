package natives

// fileState is what the natives of files and compression keep for one VM.
type fileState struct{}

// fileClasses25 lists the classes of java.io, java.util.zip, sun.nio.fs and sun.nio.ch that have natives.
func fileClasses25() map[string]func() methods {
	return map[string]func() methods{}
}
