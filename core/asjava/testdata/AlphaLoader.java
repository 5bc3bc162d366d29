import java.net.URL;
import java.net.URLClassLoader;

public class AlphaLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    public AlphaLoader(URL[] path, ClassLoader parent) {
        super("alpha", path, parent);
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
            // Ask the parent.
            try {
                return getParent().loadClass(name);
            } catch (ClassNotFoundException e) {
                // Not there, so go on.
            }
            // Search this loader's own path.
            return findClass(name);
        }
    }
}
