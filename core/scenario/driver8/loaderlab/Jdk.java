package loaderlab;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;

/** What the driver does differently on Java 8. */
final class Jdk {
    static final String PLATFORM_TITLE = "extension";

    private Jdk() {}

    static ClassLoader platformLoader() {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        while (!loader.getClass().getName().equals("sun.misc.Launcher$AppClassLoader")) {
            loader = loader.getClass().getClassLoader(); // it is the scenario's system loader
        }
        return loader.getParent();
    }

    static ClassLoader newLayer(Recipe recipe, ClassLoader parent) {
        throw new UnsupportedOperationException("Java 8 has no modules");
    }

    static boolean isExported(Class<?> type) {
        return true;
    }

    /** Defines a class in the run-time package of another. */
    static Class<?> defineBeside(Class<?> type, byte[] bytes) throws ReflectiveOperationException {
        Method define = unsafe().getClass().getMethod("defineClass", String.class, byte[].class, int.class, int.class, ClassLoader.class, ProtectionDomain.class);
        return (Class<?>) define.invoke(unsafe(), null, bytes, 0, bytes.length, type.getClassLoader(), type.getProtectionDomain());
    }

    /** Defines a class that no loader knows, with the access of another. */
    static Class<?> defineWithin(Class<?> type, byte[] bytes) throws ReflectiveOperationException {
        Method define = unsafe().getClass().getMethod("defineAnonymousClass", Class.class, byte[].class, Object[].class);
        return (Class<?>) define.invoke(unsafe(), type, bytes, null);
    }

    private static Object unsafe() throws ReflectiveOperationException {
        return pryOpen(Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe")).get(null);
    }

    static <T extends AccessibleObject> T pryOpen(T member) {
        member.setAccessible(true);
        return member;
    }

    /** Has the JVM complete a MemberName for a class. */
    static void resolve(Object member, Class<?> user) throws ReflectiveOperationException {
        pryOpen(Class.forName("java.lang.invoke.MethodHandleNatives").getDeclaredMethod("resolve", member.getClass(), Class.class)).invoke(null, member, user);
    }

    static boolean checksMethodTags() {
        return false;
    }

    static boolean tryToOpen(AccessibleObject member) {
        member.setAccessible(true);
        return true;
    }

    static boolean canLaunch(Method main) {
        return Modifier.isStatic(main.getModifiers()) && Modifier.isPublic(main.getModifiers()) && main.getParameterCount() == 1;
    }

    static String[] utf8Options() {
        return new String[] {"-Dfile.encoding=UTF-8"};
    }

    /** Gives each jar an extension directory of its own, since the order within one is the file system's. */
    static void addExtensions(List<String> command, String[] jars, File scratch) throws IOException {
        List<String> directories = new ArrayList<>();
        for (String name : jars) {
            File jar = new File(new File(scratch, "lab"), name);
            File link = new File(new File(scratch, "ext" + directories.size()), jar.getName());
            directories.add(Files.createDirectory(link.getParentFile().toPath()).toString());
            try {
                Files.createSymbolicLink(link.toPath(), jar.toPath());
            } catch (IOException | UnsupportedOperationException withoutLinks) {
                Trees.copy(jar, link);
            }
        }
        if (!directories.isEmpty()) {
            directories.add(System.getProperty("java.ext.dirs"));
            command.add("-Djava.ext.dirs=" + String.join(File.pathSeparator, directories));
        }
    }

    /** Adds the boot class path and a main class of the bootstrap loader's. A system loader is asked for it too. */
    static void addStart(List<String> command, String folder, String main, List<String> boot, boolean hasSystemLoader) {
        boot.add(folder);
        command.add("-Xbootclasspath/a:" + String.join(File.pathSeparator, boot));
        command.add(main);
    }
}
