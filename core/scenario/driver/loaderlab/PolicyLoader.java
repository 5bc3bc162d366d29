package loaderlab;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A scenario's loader. It asks the places of its policy in order, for classes and resources alike. */
final class PolicyLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final Place[] places;
    /** The classes for which only the bootstrap loader is being asked. */
    private final Map<String, String> heldOff = new ConcurrentHashMap<>();

    PolicyLoader(String name, URL[] path, ClassLoader parent, Place[] places) {
        super(name, path, parent);
        this.places = places;
    }

    private List<Place> placesFor(String name) {
        String className = name.replace('/', '.');
        List<Place> asked = new ArrayList<>(places.length);
        for (Place place : places) {
            if (place.covers(className)) {
                asked.add(place);
            }
        }
        return asked;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        List<Place> asked = placesFor(name);
        if (asked.size() == 2 && asked.get(0).isParent && !asked.get(1).isParent) {
            // ClassLoader's own algorithm is this very list.
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            ClassNotFoundException miss = null;
            for (Place place : asked) {
                try {
                    return place.isParent ? askParent(name) : findClass(name);
                } catch (ClassNotFoundException e) {
                    miss = e;
                }
            }
            throw miss != null ? miss : new ClassNotFoundException(name);
        }
    }

    private Class<?> askParent(String name) throws ClassNotFoundException {
        if (getParent() != null) {
            return getParent().loadClass(name);
        }
        // Only ClassLoader.loadClass can delegate to bootstrap, and it goes on to findClass.
        heldOff.put(name, name);
        try {
            return super.loadClass(name, false);
        } finally {
            heldOff.remove(name);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (heldOff.containsKey(name)) {
            throw new ClassNotFoundException(name);
        }
        return super.findClass(name);
    }

    @Override
    public URL getResource(String name) {
        for (Place place : placesFor(name)) {
            URL url = place.isParent ? resourceParent().getResource(name) : findResource(name);
            if (url != null) {
                return url;
            }
        }
        return null;
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Place place : placesFor(name)) {
            urls.addAll(Collections.list(place.isParent ? resourceParent().getResources(name) : findResources(name)));
        }
        return Collections.enumeration(urls);
    }

    private ClassLoader resourceParent() {
        return getParent() != null ? getParent() : BootstrapResources.LOADER;
    }

    /** Has nothing of its own, so it answers with the bootstrap loader's resources. */
    private static final class BootstrapResources extends ClassLoader {
        static final ClassLoader LOADER = new BootstrapResources();

        private BootstrapResources() {
            super(null);
        }
    }
}
