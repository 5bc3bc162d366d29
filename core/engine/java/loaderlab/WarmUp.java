package loaderlab;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.jar.JarFile;

/**
 * Runs, ahead of a job, the parts of the library that nearly every program needs.
 *
 * <p>It must leave nothing that a program could notice. So it starts no thread, makes no proxy, reads no
 * environment variable or locale data, and asks the platform and application loaders for nothing.
 */
public final class WarmUp {
    private static final String[] COMMON_DRIVER_CLASSES = {
        "Driver", "Plan", "Step", "Recipe", "Loaders", "Values", "Place", "PolicyLoader", "Report", "Calls", "Arguments", "Cast", "Results", "Jdk",
        "OneMethod", "MainMethod", "StackTraces",
    };

    /** Loaded from a jar, as a program's class would be. */
    public static final class Sample implements Callable<Object> {
        public static Object field;

        public static void run(String[] args) {}

        @Override
        public Object call() {
            return this;
        }
    }

    private WarmUp() {}

    public static void main(String[] args) throws Exception {
        PrintStream out = new PrintStream(new ByteArrayOutputStream());
        File jar = new File("/jdk/lab/warm-up.jar");
        new JarFile(jar.getPath()).close();
        try (URLClassLoader loader = new NamedLoader("warm-up", new URL[] {jar.toURI().toURL()}, null)) {
            reflect(loader.loadClass(Sample.class.getName()), out);
            loader.loadClass("absent.Class");
        } catch (ClassNotFoundException e) {
            e.printStackTrace(out);
        }
        Files.exists(Paths.get(jar.getPath()));
        useLambdas(out, jar);
        for (String name : COMMON_DRIVER_CLASSES) {
            Class.forName("loaderlab.".concat(name));
        }
    }

    private static void reflect(Class<?> type, PrintStream out) throws Exception {
        Object instance = type.getConstructor().newInstance();
        out.println(type.getMethod("call").invoke(instance));
        type.getMethod("run", String[].class).invoke(null, (Object) new String[0]);
        out.println(type.getField("field").get(null));
        out.println(Sample.class.getSimpleName());
    }

    private static void useLambdas(PrintStream out, File file) throws Exception {
        Runnable plain = () -> {};
        Callable<Object> one = () -> file;
        Function<Object, Object> two = any -> file.equals(out);
        Function<Object, String> reference = Object::toString;
        plain.run();
        out.println(reference.apply(two.apply(one.call())));
        out.println("a" + file);
        out.println("a" + file.getName() + out.hashCode());
    }
}
