package loaderlab.start;

import java.net.URL;
import java.net.URLClassLoader;

/**
 * Starts an exported scenario's driver in a loader that is nobody's parent or child. A JVM needs a main class, and the
 * bootstrap loader defines this one, so that app holds only the scenario's.
 */
final class Start extends Error implements Thread.UncaughtExceptionHandler {
    private static final long serialVersionUID = 1;

    private Start() {}

    public static void main(String[] args) throws Exception {
        ClassLoader driver = newLoader(new URL[] {new URL(args[0])});
        if (!(Boolean) driver.loadClass("loaderlab.Exported").getMethod("perform").invoke(null)) {
            // This makes the status 1 and, unlike System.exit, lets the program's other threads finish.
            Start failure = new Start();
            Thread.currentThread().setUncaughtExceptionHandler(failure);
            throw failure;
        }
    }

    /** This class stands alone, so it finds out by itself whether loaders can have names. */
    private static ClassLoader newLoader(URL[] urls) throws ReflectiveOperationException {
        try {
            return URLClassLoader.class.getConstructor(String.class, URL[].class, ClassLoader.class).newInstance("loaderlab-driver", urls, null);
        } catch (NoSuchMethodException onJava8) {
            return new URLClassLoader(urls, null);
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable reportedAlready) {}
}
