import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

public class WebLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    public WebLoader(URL[] path, ClassLoader parent) {
        super("web", path, parent);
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
            // Search this loader's own path.
            if (!name.startsWith("java.")) {
                try {
                    return findClass(name);
                } catch (ClassNotFoundException e) {
                    // Not there, so go on.
                }
            }
            // Ask the parent.
            return getParent().loadClass(name);
        }
    }

    // Resources follow the same order as classes.
    @Override
    public URL getResource(String name) {
        URL url = null;
        if (!name.startsWith("java/")) {
            url = findResource(name);
        }
        if (url == null) {
            url = getParent().getResource(name);
        }
        return url;
    }

    @Override
    public Enumeration<URL> getResources(String name)
            throws IOException {
        List<URL> urls = new ArrayList<>();
        if (!name.startsWith("java/")) {
            urls.addAll(Collections.list(findResources(name)));
        }
        urls.addAll(Collections.list(
                getParent().getResources(name)));
        return Collections.enumeration(urls);
    }
}
