package property

import "encoding/binary"

// The instructions that generated code uses. None branches, so no method needs a stack map.
const (
	opNull            = 0x01
	opLdc             = 0x13 // ldc_w
	opLoad0           = 0x2a
	opPop             = 0x57
	opDup             = 0x59
	opIconst0         = 0x03
	opReturnObject    = 0xb0
	opReturn          = 0xb1
	opGetStatic       = 0xb2
	opPutStatic       = 0xb3
	opInvokeVirtual   = 0xb6
	opInvokeSpecial   = 0xb7
	opInvokeStatic    = 0xb8
	opInvokeInterface = 0xb9
	opNew             = 0xbb
	opNewArray        = 0xbd // anewarray
	opThrow           = 0xbf
	opCheckCast       = 0xc0
	opInstanceOf      = 0xc1
)

// Access flags (JVMS 4.1, 4.5, 4.6).
const (
	public      = 0x0001
	private     = 0x0002
	protected   = 0x0004
	static      = 0x0008
	final       = 0x0010
	isInterface = 0x0200
	abstract    = 0x0400
	visibility  = public | private | protected
)

// Constant tags (JVMS 4.4).
const (
	tagText            = 1
	tagClass           = 7
	tagString          = 8
	tagField           = 9
	tagMethod          = 10
	tagInterfaceMethod = 11
	tagNameAndType     = 12
)

const object = "java/lang/Object"

// assembler writes one class file.
type assembler struct {
	pool            []byte
	indexes         map[string]int
	fields, methods [][]byte
	code            []byte // of the next method
}

func newAssembler() *assembler { return &assembler{indexes: map[string]int{}} }

func shorts(data []byte, values ...int) []byte {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

func (a *assembler) intern(entry []byte) int {
	if a.indexes[string(entry)] == 0 {
		a.pool = append(a.pool, entry...)
		a.indexes[string(entry)] = len(a.indexes) + 1
	}
	return a.indexes[string(entry)]
}

func (a *assembler) constant(tag byte, indexes ...int) int {
	return a.intern(shorts([]byte{tag}, indexes...))
}

func (a *assembler) text(ascii string) int {
	return a.intern(append(shorts([]byte{tagText}, len(ascii)), ascii...))
}

func (a *assembler) class(name string) int { return a.constant(tagClass, a.text(name)) }

func (a *assembler) op(op byte, operands ...int) { a.code = shorts(append(a.code, op), operands...) }

func (a *assembler) use(op, tag byte, owner, name, descriptor string) {
	a.op(op, a.constant(tag, a.class(owner), a.constant(tagNameAndType, a.text(name), a.text(descriptor))))
}

func (a *assembler) construct(class string) {
	a.op(opNew, a.class(class))
	a.op(opDup)
	a.use(opInvokeSpecial, tagMethod, class, "<init>", "()V")
}

func (a *assembler) print(line string) {
	a.use(opGetStatic, tagField, "java/lang/System", "out", "Ljava/io/PrintStream;")
	a.op(opLdc, a.constant(tagString, a.text(line)))
	a.use(opInvokeVirtual, tagMethod, "java/io/PrintStream", "println", "(Ljava/lang/String;)V")
}

func (a *assembler) field(flags int, name, descriptor string) {
	a.fields = append(a.fields, shorts(nil, flags, a.text(name), a.text(descriptor), 0))
}

// method adds a method with the code so far, if there is any.
func (a *assembler) method(flags int, name, descriptor string) {
	const maxStack, maxLocals = 8, 3
	data := shorts(nil, flags, a.text(name), a.text(descriptor), min(len(a.code), 1))
	if len(a.code) > 0 {
		data = shorts(data, a.text("Code"), 0, 12+len(a.code), maxStack, maxLocals, 0, len(a.code))
		data = shorts(append(data, a.code...), 0, 0)
	}
	a.methods, a.code = append(a.methods, data), nil
}

func (a *assembler) finish(major, flags int, name, super string, interfaces []string) []byte {
	body := shorts(nil, flags, a.class(name), a.class(super), len(interfaces))
	for _, each := range interfaces {
		body = shorts(body, a.class(each))
	}
	for _, members := range [][][]byte{a.fields, a.methods} {
		body = shorts(body, len(members))
		for _, member := range members {
			body = append(body, member...)
		}
	}
	file := append(shorts(nil, 0xCAFE, 0xBABE, 0, major, len(a.indexes)+1), a.pool...)
	return shorts(append(file, body...), 0)
}
