package loaderlab;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Modifier;

/** Writes the class file of a public class with one public static method, whose code has no branches. */
final class OneMethod {
    /** The trace hides classes with this in their name. */
    static final String MARK = "$$Loaderlab";
    static final int FIELDREF = 9, METHODREF = 10, INTERFACE_METHODREF = 11;
    private static final int UTF8 = 1, CLASS = 7, NAME_AND_TYPE = 12, MAX_STACK = 256;

    private final ByteArrayOutputStream pool = new ByteArrayOutputStream(), code = new ByteArrayOutputStream();
    private int constants;

    int classConstant(String name) {
        return constant(CLASS, text(name.replace('.', '/')));
    }

    int memberConstant(int tag, String owner, String name, String descriptor) {
        return constant(tag, classConstant(owner), constant(NAME_AND_TYPE, text(name), text(descriptor)));
    }

    OneMethod add(int opcode) {
        code.write(opcode);
        return this;
    }

    OneMethod add(int opcode, int constant) {
        code.write(opcode);
        writeShorts(code, constant);
        return this;
    }

    /** The method is: public static Object run(Object) */
    byte[] toClass(String name, String superclass) {
        int thisClass = classConstant(name), superClass = classConstant(superclass);
        int methodName = text("run"), descriptor = text("(Ljava/lang/Object;)Ljava/lang/Object;"), codeName = text("Code");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writeShorts(out, 0xCAFE, 0xBABE, 0, 52, constants + 1);
        out.write(pool.toByteArray(), 0, pool.size());
        writeShorts(out, Modifier.PUBLIC, thisClass, superClass, 0, 0, 1); // no interfaces or fields, one method
        writeShorts(out, Modifier.PUBLIC | Modifier.STATIC, methodName, descriptor, 1, codeName);
        writeShorts(out, 0, 12 + code.size(), MAX_STACK, 1, 0, code.size()); // the two lengths have four bytes
        out.write(code.toByteArray(), 0, code.size());
        writeShorts(out, 0, 0, 0); // no handlers, code attributes or class attributes
        return out.toByteArray();
    }

    /** DataOutputStream would do, but it loads twenty classes of VarHandles, which a first visit would have to fetch. */
    private int text(String text) {
        ByteArrayOutputStream utf = new ByteArrayOutputStream();
        for (char c : text.toCharArray()) { // JVMS 4.4.7
            if (c >= 0x800) {
                utf.write(0xE0 | c >> 12);
                utf.write(0x80 | c >> 6 & 0x3F);
            } else if (c >= 0x80 || c == 0) {
                utf.write(0xC0 | c >> 6);
            }
            utf.write(c >= 0x80 || c == 0 ? 0x80 | c & 0x3F : c);
        }
        if (utf.size() > 0xFFFF) {
            throw new IllegalArgumentException("too long for a class file: ".concat(text));
        }
        pool.write(UTF8);
        writeShorts(pool, utf.size());
        pool.write(utf.toByteArray(), 0, utf.size());
        return ++constants;
    }

    private int constant(int tag, int... indexes) {
        pool.write(tag);
        writeShorts(pool, indexes);
        return ++constants;
    }

    private static void writeShorts(ByteArrayOutputStream out, int... values) {
        for (int value : values) {
            out.write(value >> 8);
            out.write(value);
        }
    }
}
