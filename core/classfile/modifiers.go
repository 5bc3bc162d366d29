package classfile

const accessFlags = Public | Private | Protected

func (f Flags) hasAll(flags Flags) bool { return f&flags == flags }

func (f Flags) hasSeveral(flags Flags) bool { return f&flags&(f&flags-1) != 0 }

// since returns flags if the file is of a version or newer, and otherwise none.
func (f *File) since(major uint16, flags Flags) Flags {
	if f.Major < major {
		return 0
	}
	return flags
}

// classModifiers returns what the flags of a class or an inner class mean in this file.
func (f *File) classModifiers(raw uint16, known Flags) Flags {
	flags := Flags(raw) & (known&^Module | f.since(java9, Module))
	if flags.Has(Interface) && f.Major < java6 {
		flags |= Abstract // old compilers left it out
	}
	return flags
}

// checkClassModifiers follows JVMS 4.1.
func (p *parser) checkClassModifiers(flags Flags) {
	f := p.file
	if flags.Has(Module) && p.ok() {
		p.err = &FormatError{Offset: p.at, IsModule: true, found: f.Name, reason: theClass + " is not a class because access_flag ACC_MODULE is set"}
	}
	legal := !flags.Has(f.since(java5, Annotation))
	if flags.Has(Interface) {
		legal = flags.Has(Abstract) && !flags.Has(f.since(java5, Super|Enum))
	}
	if !legal || flags.hasAll(Abstract|Final) {
		p.failWith("Illegal class modifiers in class %s: 0x%X", theClass, flags)
	}
}

// allowsField follows JVMS 4.5.
func (f *File) allowsField(flags Flags) bool {
	if f.Flags.Has(Interface) {
		return flags.hasAll(Public|Static|Final) && !flags.Has(Private|Protected|Volatile|Transient|f.since(java5, Enum))
	}
	return !flags.hasSeveral(accessFlags) && !flags.hasAll(Final|Volatile)
}

// allowsMethod follows JVMS 4.6, which was more lenient before Java 5.
func (f *File) allowsMethod(flags Flags, isConstructor bool) bool {
	notAbstract := Private | Static | Final | Native | f.since(java5, Synchronized|Strict)&^f.since(java17, Strict)
	switch inInterface := f.Flags.Has(Interface); {
	case inInterface && f.Major < java5:
		return flags.hasAll(Public|Abstract) && !flags.Has(Static|Final|Native)
	case flags.hasSeveral(accessFlags), flags.Has(Abstract) && flags.Has(notAbstract):
		return false
	case inInterface && f.Major < java8:
		return flags.hasAll(Public | Abstract)
	case inInterface:
		return flags.Has(Public|Private) && !flags.Has(Final|Native|Synchronized)
	}
	return !isConstructor || !flags.Has(Static|Final|Synchronized|Native|Abstract|f.since(java5, Bridge))
}
