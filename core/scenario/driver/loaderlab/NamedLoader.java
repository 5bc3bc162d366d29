package loaderlab;

import java.net.URL;
import java.net.URLClassLoader;

/** A loader with a name. Java 8 has its own in driver8. */
class NamedLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    NamedLoader(String name, URL[] urls, ClassLoader parent) {
        super(name, urls, parent);
    }
}
