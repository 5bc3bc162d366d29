package loaderlab;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds and uses the constructor, method or field that a step names, whatever its access. */
final class Calls {
    /** The result of a void method. */
    static final Object NOTHING = new Object();

    private Calls() {}

    static Object construct(Class<?> type, Object[] args) throws ReflectiveOperationException {
        Constructor<?> constructor = choose(Arrays.asList(type.getDeclaredConstructors()), args);
        if (constructor == null) {
            throw missing(type, "constructor", args);
        }
        constructor.setAccessible(true);
        return constructor.newInstance(Arguments.convert(args, constructor.getParameterTypes()));
    }

    /** Calls a static method if the receiver is null. */
    static Object call(Class<?> type, Object receiver, String name, Object[] args) throws ReflectiveOperationException {
        // Listing methods loads the types that they name, so list no more of them than needed.
        Method method = choose(named(type.getMethods(), name, receiver), args);
        for (Class<?> c = type; method == null && c != null; c = c.getSuperclass()) {
            method = choose(named(c.getDeclaredMethods(), name, receiver), args);
        }
        if (method == null) {
            throw missing(type, (receiver == null ? "static method " : "method ").concat(name), args);
        }
        Method callable = callable(method, method.getDeclaringClass());
        if (callable == null) {
            callable = method; // for reflection to refuse
        }
        Object result = callable.invoke(receiver, Arguments.convert(args, method.getParameterTypes()));
        return method.getReturnType() == void.class ? NOTHING : result;
    }

    static Object read(Class<?> type, String name) throws ReflectiveOperationException {
        Field field = field(type, name);
        if (field == null || !Modifier.isStatic(field.getModifiers())) {
            throw new NoSuchFieldException(type.getName().concat(" has no static field ").concat(name));
        }
        Jdk.tryToOpen(field);
        return field.get(null);
    }

    /** Looks in the order of JVMS 5.4.3.2. */
    private static Field field(Class<?> type, String name) {
        for (Field field : type.getDeclaredFields()) {
            if (field.getName().equals(name)) {
                return field;
            }
        }
        for (Class<?> implemented : type.getInterfaces()) {
            Field field = field(implemented, name);
            if (field != null) {
                return field;
            }
        }
        return type.getSuperclass() == null ? null : field(type.getSuperclass(), name);
    }

    private static List<Method> named(Method[] methods, String name, Object receiver) {
        List<Method> found = new ArrayList<>();
        for (Method method : methods) {
            if (method.getName().equals(name) && (receiver != null || Modifier.isStatic(method.getModifiers()))) {
                found.add(method);
            }
        }
        return found;
    }

    /** Returns the overload that fits best. One that does not fit is still chosen, to say why it does not. */
    private static <T extends Executable> T choose(List<T> candidates, Object[] args) {
        T best = null;
        for (T candidate : candidates) {
            if (candidate.getParameterCount() == args.length
                    && (best == null || Arguments.fitBetter(args, candidate.getParameterTypes(), best.getParameterTypes()))) {
                best = candidate;
            }
        }
        return best;
    }

    /** A method of one of the JDK's closed classes is called through a supertype that declares it too. */
    private static Method callable(Method method, Class<?> type) {
        if (type == null) {
            return null;
        }
        if (type == method.getDeclaringClass() && Jdk.tryToOpen(method)) {
            return method;
        }
        for (Method other : type.getMethods()) {
            if (other.getName().equals(method.getName())
                    && Arrays.equals(other.getParameterTypes(), method.getParameterTypes()) && Jdk.tryToOpen(other)) {
                return other;
            }
        }
        Method found = callable(method, type.getSuperclass());
        for (Class<?> implemented : type.getInterfaces()) {
            found = found != null ? found : callable(method, implemented);
        }
        return found;
    }

    private static NoSuchMethodException missing(Class<?> type, String what, Object[] args) {
        return new NoSuchMethodException(new StringBuilder(type.getName()).append(" has no ").append(what)
                .append(" with ").append(args.length).append(args.length == 1 ? " parameter" : " parameters").toString());
    }
}
