package loaderlab;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;

/** Fits a step's arguments to parameters. Text becomes a primitive, file or URL where the parameter needs one. */
final class Arguments {
    /** In the order in which text prefers them. */
    private static final Class<?>[] PRIMITIVES = {
        boolean.class, int.class, long.class, double.class, float.class, short.class, byte.class, char.class,
    };
    private static final Class<?>[] BOXES = {
        Boolean.class, Integer.class, Long.class, Double.class, Float.class, Short.class, Byte.class, Character.class,
    };
    private static final int MISFIT = 1 << 16;

    private Arguments() {}

    static Object[] convert(Object[] args, Class<?>[] types) throws ReflectiveOperationException {
        Object[] converted = args.clone();
        for (int i = 0; i < args.length; i++) {
            int primitive = primitiveIndex(types[i]);
            if (primitive >= 0 && args[i] instanceof String) {
                converted[i] = parse((String) args[i], PRIMITIVES[primitive]);
            } else if (args[i] instanceof String && isLocation(types[i])) {
                converted[i] = locate((String) args[i], types[i]);
            } else if (!types[i].isPrimitive() && args[i] != null && !types[i].isInstance(args[i])) {
                Cast.check(args[i], types[i]); // names both loaders, where reflection would say "type mismatch"
            }
        }
        return converted;
    }

    /** Reports whether the arguments prefer these types to others. The JVM's order of methods plays no part. */
    static boolean fitBetter(Object[] args, Class<?>[] types, Class<?>[] others) {
        int difference = 0;
        for (int i = 0; i < args.length; i++) {
            difference += cost(args[i], types[i]) - cost(args[i], others[i]);
        }
        for (int i = 0; difference == 0 && i < args.length; i++) {
            difference = types[i].getName().compareTo(others[i].getName());
        }
        return difference < 0;
    }

    private static int cost(Object arg, Class<?> type) {
        int primitive = primitiveIndex(type);
        if (arg == null) {
            return type.isPrimitive() ? MISFIT : 0;
        }
        if (arg.getClass() == (primitive < 0 ? type : BOXES[primitive])) {
            return 0;
        }
        if (type.isInstance(arg)) {
            return type == Object.class ? 2 + PRIMITIVES.length : 1;
        }
        if (arg instanceof String && isLocation(type)) {
            return 3 + PRIMITIVES.length;
        }
        if (primitive < 0 || !(arg instanceof String)) {
            return MISFIT;
        }
        try {
            parse((String) arg, PRIMITIVES[primitive]);
            return 2 + primitive;
        } catch (IllegalArgumentException e) {
            return MISFIT;
        }
    }

    private static boolean isLocation(Class<?> type) {
        return type == File.class || type == Path.class || type == URL.class;
    }

    private static Object locate(String text, Class<?> type) {
        if (type != URL.class) {
            return type == File.class ? new File(text) : new File(text).toPath();
        }
        try {
            return Recipe.url(text);
        } catch (IOException e) {
            throw new IllegalArgumentException(text, e);
        }
    }

    private static int primitiveIndex(Class<?> type) {
        int i = PRIMITIVES.length - 1;
        while (i >= 0 && type != PRIMITIVES[i] && type != BOXES[i]) {
            i--;
        }
        return i;
    }

    private static Object parse(String text, Class<?> type) {
        switch (type.getName()) {
            case "int":
                return Integer.valueOf(text);
            case "long":
                return Long.valueOf(text);
            case "double":
                return Double.valueOf(text);
            case "float":
                return Float.valueOf(text);
            case "short":
                return Short.valueOf(text);
            case "byte":
                return Byte.valueOf(text);
            default:
        }
        if (type == char.class && text.length() == 1) {
            return text.charAt(0);
        }
        if (type == boolean.class && (text.equals("true") || text.equals("false"))) {
            return Boolean.valueOf(text);
        }
        throw new IllegalArgumentException("\"".concat(text).concat("\" is not a ").concat(type.getName()));
    }
}
