package loaderlab;

import java.net.URL;
import java.net.URLClassLoader;

/** A loader whose name only the trace knows, as loaders have none on Java 8. */
class NamedLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    NamedLoader(String name, URL[] urls, ClassLoader parent) {
        super(announce(name, urls), parent);
    }

    private static URL[] announce(String name, URL[] urls) {
        Report.creating(name, "loaderlab.PolicyLoader");
        return urls;
    }
}
