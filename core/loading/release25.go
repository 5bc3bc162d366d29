package loading

import "loaderlab/core/classfile"

// Release25 describes Java 25.
func Release25() *Release {
	return &Release{
		Unsafe:          "jdk/internal/misc/Unsafe",
		MethodAccessor:  "jdk/internal/reflect/MethodAccessorImpl",
		ConstantPool:    "jdk/internal/reflect/ConstantPool",
		ClassPath:       "jdk/internal/loader/URLClassPath",
		ResolvedMethod:  "java/lang/invoke/ResolvedMethodName",
		HiddenFrame:     "Ljdk/internal/vm/annotation/Hidden;",
		CallerSensitive: "Ljdk/internal/reflect/CallerSensitive;",
		ThreadHolder:    "holder",
		platformLoader:  "jdk/internal/loader/ClassLoaders$PlatformClassLoader",
		sources:         []string{"jrt:"},
		added: map[string][]classfile.Member{
			"java/lang/Class":                     fields("<type>", "I", "<size>", "I"),
			"java/lang/invoke/ResolvedMethodName": fields("<record>", "I"),
			"java/lang/invoke/MemberName":         fields("<offset>", "I"),
		},
		words: func(r *Registry) Wording { return wording25{r} },

		HasModules: true, compactStrings: true, keepsCauses: true, checksMethodTags: true, linksHandlesFirst: true,
	}
}
