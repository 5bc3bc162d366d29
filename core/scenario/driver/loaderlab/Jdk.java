package loaderlab;

import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/** What the driver does differently from one release to another. Java 8 has its own in driver8. */
final class Jdk {
    static final String PLATFORM_TITLE = "platform";

    private Jdk() {}

    static ClassLoader platformLoader() {
        return ClassLoader.getPlatformClassLoader();
    }

    static ClassLoader newLayer(Recipe recipe, ClassLoader parent) {
        return Layers.create(recipe, parent);
    }

    static boolean isExported(Class<?> type) {
        return type.getModule().isExported(type.getPackageName());
    }

    /** Defines a class in the run-time package of another. */
    static Class<?> defineBeside(Class<?> type, byte[] bytes) throws ReflectiveOperationException {
        return MethodHandles.privateLookupIn(type, MethodHandles.lookup()).defineClass(bytes);
    }

    /** Defines a class that no loader knows, with the access of another to its package and nest. */
    static Class<?> defineWithin(Class<?> type, byte[] bytes) throws ReflectiveOperationException {
        Class<?> option = Class.forName("java.lang.invoke.MethodHandles$Lookup$ClassOption"); // the driver is compiled for Java 11
        Object options = Array.newInstance(option, 1);
        Array.set(options, 0, option.getField("NESTMATE").get(null));
        Method define = MethodHandles.Lookup.class.getMethod("defineHiddenClass", byte[].class, boolean.class, options.getClass());
        return ((MethodHandles.Lookup) define.invoke(lookupIn(type), bytes, false, options)).lookupClass();
    }

    /** Serialization may call any constructor. Unlike Unsafe it prints no warning, and unlike --add-opens the program gains nothing. */
    private static MethodHandles.Lookup lookupIn(Class<?> type) throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        Object constructor = factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class).invoke(
                factory.getMethod("getReflectionFactory").invoke(null), MethodHandles.Lookup.class, MethodHandles.Lookup.class.getDeclaredConstructor(Class.class));
        return (MethodHandles.Lookup) ((Constructor<?>) constructor).newInstance(type);
    }

    /** Makes a member accessible, if need be by opening its package to the driver alone. */
    static <T extends AccessibleObject & Member> T pryOpen(T member) throws ReflectiveOperationException {
        if (!member.trySetAccessible()) {
            Class<?> type = member.getDeclaringClass();
            Method open = Module.class.getDeclaredMethod("implAddOpens", String.class, Module.class);
            try {
                lookupIn(Module.class).unreflect(open).invokeExact(type.getModule(), type.getPackageName(), Jdk.class.getModule());
            } catch (Throwable e) {
                throw new InvocationTargetException(e);
            }
            member.setAccessible(true);
        }
        return member;
    }

    /** Has the JVM complete a MemberName for a class. */
    static void resolve(Object member, Class<?> user) throws ReflectiveOperationException {
        Class<?> natives = Class.forName("java.lang.invoke.MethodHandleNatives");
        pryOpen(natives.getDeclaredMethod("resolve", member.getClass(), Class.class, int.class, boolean.class)).invoke(null, member, user, 0, false);
    }

    /** Whether a call must say truly that its class is an interface, or is not. */
    static boolean checksMethodTags() {
        return true;
    }

    static boolean tryToOpen(AccessibleObject member) {
        return member.trySetAccessible();
    }

    static boolean canLaunch(Method main) {
        return true;
    }

    static String[] utf8Options() {
        return new String[] {"-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"};
    }

    /** The platform loader has no path. */
    static void addExtensions(List<String> command, String[] jars, File scratch) throws IOException {}

    /** Adds the boot class path and a main class of the bootstrap loader's, which lies in a folder. */
    static void addStart(List<String> command, String folder, String main, List<String> boot, boolean hasSystemLoader) {
        if (!hasSystemLoader) {
            boot.add(folder);
        }
        if (!boot.isEmpty()) {
            command.add("-Xbootclasspath/a:".concat(String.join(File.pathSeparator, boot)));
        }
        if (hasSystemLoader) {
            // The launcher would ask the user's loader for the main class, unless it is in a module.
            command.addAll(Arrays.asList("--patch-module", "java.base=".concat(folder), "--add-modules", "ALL-DEFAULT", "-m", "java.base/".concat(main)));
        } else {
            command.add(main);
        }
    }
}
