package loaderlab;

import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/** What the driver does differently from one release to another. Java 8 has its own in driver8. */
final class Jdk {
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
