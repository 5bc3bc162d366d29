package loaderlab;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Starts a class as the java command does (JLS 12.1.4). */
final class MainMethod {
    private MainMethod() {}

    static void run(Class<?> type, Object[] args) throws ReflectiveOperationException {
        Method main = find(type, String[].class);
        if (main == null) {
            main = find(type);
        }
        if (main == null || !Jdk.canLaunch(main)) {
            throw new NoSuchMethodException(type.getName().concat(" has no main method"));
        }
        Object receiver = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            receiver = instantiate(type);
        } else if (main.getDeclaringClass() != type) {
            Class.forName(type.getName(), true, type.getClassLoader());
        }
        main.setAccessible(true);
        if (main.getParameterCount() == 0) {
            main.invoke(receiver);
        } else {
            main.invoke(receiver, (Object) Arrays.copyOf(args, args.length, String[].class));
        }
    }

    private static Method find(Class<?> type, Class<?>... parameters) {
        Method main = among(type.getMethods(), parameters);
        for (Class<?> c = type; main == null && c != null; c = c.getSuperclass()) {
            main = among(c.getDeclaredMethods(), parameters);
        }
        return main != null && main.getReturnType() == void.class && !Modifier.isPrivate(main.getModifiers()) ? main : null;
    }

    private static Method among(Method[] methods, Class<?>[] parameters) {
        for (Method method : methods) {
            if (method.getName().equals("main") && Arrays.equals(method.getParameterTypes(), parameters)) {
                return method;
            }
        }
        return null;
    }

    private static Object instantiate(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructor();
        if (Modifier.isPrivate(constructor.getModifiers())) {
            throw new IllegalAccessException(type.getName().concat(" has an instance main method and a private constructor"));
        }
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}
