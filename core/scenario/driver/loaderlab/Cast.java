package loaderlab;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;

/** Casts with a checkcast instruction, because Class.cast fails in other words than a program does. */
final class Cast {
    /** The trace hides classes with this in their name. */
    static final String MARK = "$$Loaderlab";
    private static int made;

    private Cast() {}

    static void check(Object value, Class<?> target) throws ReflectiveOperationException {
        Class<?> element = target;
        while (element.isArray()) {
            element = element.getComponentType();
        }
        String suffix = MARK.concat(Integer.toString(++made));
        Class<?> caster;
        if (Modifier.isPublic(element.getModifiers()) && Jdk.isExported(element)) {
            caster = new Outsider(element).define(assemble("loaderlab.Cast".concat(suffix), target));
        } else {
            // JVMS 5.4.4: only a class of the same run-time package may name the target.
            byte[] neighbour = assemble(element.getName().concat(suffix), target);
            caster = Jdk.defineBeside(element, neighbour);
        }
        caster.getMethod("cast", Object.class).invoke(null, value);
    }

    /** Sees the target without asking any of the scenario's loaders. */
    private static final class Outsider extends ClassLoader {
        private final Class<?> target;

        Outsider(Class<?> target) {
            super(null);
            this.target = target;
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return name.equals(target.getName()) ? target : super.loadClass(name, resolve);
        }
    }

    /** Returns the class file of: public class NAME { public static Object cast(Object o) { return (TARGET) o; } } */
    private static byte[] assemble(String name, Class<?> target) {
        String[] classes = {name, "java.lang.Object", target.getName()};
        String[] texts = {"cast", "(Ljava/lang/Object;)Ljava/lang/Object;", "Code"};
        int thisClass = 2, superClass = 4, targetClass = 6, methodName = 7, descriptor = 8, codeName = 9;
        byte[] code = {0x2a, (byte) 0xc0, 0, (byte) targetClass, (byte) 0xb0}; // aload_0, checkcast, areturn

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(0xCAFEBABE);
            writeShorts(out, 0, 52, codeName + 1); // version, constant_pool_count
            for (int i = 0; i < classes.length; i++) {
                writeUtf8(out, classes[i].replace('.', '/'));
                out.writeByte(7); // CONSTANT_Class
                out.writeShort(2 * i + 1);
            }
            for (String text : texts) {
                writeUtf8(out, text);
            }
            writeShorts(out, Modifier.PUBLIC, thisClass, superClass, 0, 0, 1); // no interfaces or fields, one method
            writeShorts(out, Modifier.PUBLIC | Modifier.STATIC, methodName, descriptor, 1, codeName);
            out.writeInt(12 + code.length);
            writeShorts(out, 1, 1); // max_stack, max_locals
            out.writeInt(code.length);
            out.write(code);
            writeShorts(out, 0, 0, 0); // no handlers, code attributes or class attributes
        } catch (IOException e) {
            throw new IllegalArgumentException(name, e);
        }
        return bytes.toByteArray();
    }

    private static void writeUtf8(DataOutputStream out, String text) throws IOException {
        out.writeByte(1); // CONSTANT_Utf8
        out.writeUTF(text);
    }

    private static void writeShorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }
}
