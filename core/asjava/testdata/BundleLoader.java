import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;

public class BundleLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final ClassLoader alphaLoader;

    public BundleLoader(URL[] path, ClassLoader parent,
            ClassLoader alphaLoader) {
        super("bundle", path, parent);
        this.alphaLoader = alphaLoader;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            // A loader gives the same answer every time.
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            // Ask alphaLoader.
            if (within(name, "com.lib")) {
                return alphaLoader.loadClass(name);
            }
            // Ask the parent.
            if (name.startsWith("java.")) {
                return getParent().loadClass(name);
            }
            // Search this loader's own path.
            return findClass(name);
        }
    }

    // Resources follow the same order as classes.
    @Override
    public URL getResource(String name) {
        if (fileWithin(name, "com.lib")) {
            return alphaLoader.getResource(name);
        }
        if (name.startsWith("java/")) {
            return getParent().getResource(name);
        }
        return findResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name)
            throws IOException {
        if (fileWithin(name, "com.lib")) {
            return alphaLoader.getResources(name);
        }
        if (name.startsWith("java/")) {
            return getParent().getResources(name);
        }
        return findResources(name);
    }

    /** A scope is a package or a class, and all within it. */
    static boolean within(String name, String scope) {
        return name.equals(scope)
                || name.startsWith(scope + ".")
                || name.startsWith(scope + "$");
    }

    /** The same for a resource, whose name has slashes. */
    static boolean fileWithin(String name, String scope) {
        String path = scope.replace('.', '/');
        return name.equals(path + ".class")
                || name.startsWith(path + "/")
                || name.startsWith(path + "$");
    }
}
