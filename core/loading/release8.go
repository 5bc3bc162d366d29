package loading

import "loaderlab/core/classfile"

// Release8 describes Java 8. Where a later library declares a field that the VM uses, 8 gets it as an added one.
func Release8() *Release {
	return &Release{
		Unsafe:          "sun/misc/Unsafe",
		MethodAccessor:  "sun/reflect/MethodAccessorImpl",
		ConstantPool:    "sun/reflect/ConstantPool",
		ClassPath:       "sun/misc/URLClassPath",
		ResolvedMethod:  "java/lang/invoke/MemberName",
		HiddenFrame:     "Ljava/lang/invoke/LambdaForm$Hidden;",
		CallerSensitive: "Lsun/reflect/CallerSensitive;",
		platformLoader:  "sun/misc/Launcher$ExtClassLoader",
		accessorLoader:  "sun/reflect/DelegatingClassLoader",
		uncheckedBase:   "sun/reflect/MagicAccessorImpl",
		sources:         []string{"file:/jdk/jre/lib/", "file:/jdk/lib/"},
		added: map[string][]classfile.Member{
			"java/lang/Class": fields("<type>", "I", "<size>", "I", "modifiers", "C", "primitive", "Z", "module", anObject,
				"componentType", aClass, "protectionDomain", anObject, "classData", anObject, "signers", anObject),
			"java/lang/ClassLoader":       fields("name", aString, "nameAndId", aString, "unnamedModule", anObject),
			"java/lang/Thread":            fields("interrupted", "Z"),
			"java/lang/Throwable":         fields("depth", "I"),
			"java/lang/invoke/MemberName": fields("<offset>", "I", "<record>", "I", "method", anObject, "vmholder", aClass),
			"java/lang/reflect/Field":     fields("trustedFinal", "Z"),
			"java/io/FileDescriptor":      fields("append", "Z"),
		},
		words: func(r *Registry) Wording { return wording8{r} },

		refusesFailedSupertypes: true, predatesNests: true, constrainsStandIns: true,
	}
}
