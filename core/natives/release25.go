package natives

func release25() map[string]func() methods { return fileClasses25() }

type runtimeState struct{}
