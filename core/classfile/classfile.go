// Package classfile parses class files and checks their format (JVMS 4).
//
// A File is a view of the bytes that it was parsed from and never changes, so VMs can share it.
// Names and descriptors stay in the file's modified UTF-8; Text converts one for display.
package classfile

// The class file versions that the newest supported release accepts.
const (
	OldestVersion = 45
	NewestVersion = 69
)

// The first class file version of each release that changed the format's rules.
const (
	java1_4 = 48
	java5   = 49
	java6   = 50
	java7   = 51
	java8   = 52
	java9   = 53
	java11  = 55
	java16  = 60
	java17  = 61
)

// Flags holds access and property flags (JVMS 4.1, 4.5, 4.6).
type Flags uint16

// Some bits mean one thing on a class, another on a field and a third on a method.
const (
	Public       Flags = 0x0001
	Private      Flags = 0x0002
	Protected    Flags = 0x0004
	Static       Flags = 0x0008
	Final        Flags = 0x0010
	Super        Flags = 0x0020
	Synchronized Flags = 0x0020
	Volatile     Flags = 0x0040
	Bridge       Flags = 0x0040
	Transient    Flags = 0x0080
	Varargs      Flags = 0x0080
	Native       Flags = 0x0100
	Interface    Flags = 0x0200
	Abstract     Flags = 0x0400
	Strict       Flags = 0x0800
	Synthetic    Flags = 0x1000
	Annotation   Flags = 0x2000
	Enum         Flags = 0x4000
	Module       Flags = 0x8000
)

// The flags that have a meaning in each place; the others are ignored.
const (
	classFlags      = Public | Final | Super | Interface | Abstract | Synthetic | Annotation | Enum | Module
	innerClassFlags = classFlags | Private | Protected | Static
	fieldFlags      = Public | Private | Protected | Static | Final | Volatile | Transient | Synthetic | Enum
	methodFlags     = Public | Private | Protected | Static | Final | Synchronized | Bridge | Varargs | Native | Abstract | Strict | Synthetic
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// File is a parsed class file.
type File struct {
	Major, Minor uint16
	Pool         Pool
	Flags        Flags
	ThisIndex    uint16
	Name         string // with slashes
	SuperName    string // empty for java/lang/Object
	Interfaces   []string
	Fields       []Member
	Methods      []Member
	Attributes   Attributes

	innerClassesIgnored bool
}

// Member is a field or a method.
type Member struct {
	Name       string
	Descriptor string
	Attributes Attributes
	Flags      Flags
}
