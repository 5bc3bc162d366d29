package loaderlab;

import java.lang.reflect.Modifier;

/** Casts with a checkcast instruction, because Class.cast fails in other words than a program does. */
final class Cast {
    private static int made;

    private Cast() {}

    static void check(Object value, Class<?> target) throws ReflectiveOperationException {
        Class<?> element = target;
        while (element.isArray()) {
            element = element.getComponentType();
        }
        String suffix = OneMethod.MARK.concat(Integer.toString(++made));
        Class<?> caster;
        if (Modifier.isPublic(element.getModifiers()) && Jdk.isExported(element)) {
            caster = new Outsider(element).define(assemble("loaderlab.Cast".concat(suffix), target));
        } else {
            // JVMS 5.4.4: only a class of the same run-time package may name the target.
            byte[] neighbour = assemble(element.getName().concat(suffix), target);
            caster = Jdk.defineBeside(element, neighbour);
        }
        caster.getMethod("run", Object.class).invoke(null, value);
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

    /** Returns a class whose method is: return (TARGET) argument; */
    private static byte[] assemble(String name, Class<?> target) {
        OneMethod code = new OneMethod();
        code.add(0x2a).add(0xc0, code.classConstant(target.getName())).add(0xb0); // aload_0, checkcast, areturn
        return code.toClass(name, "java.lang.Object");
    }
}
