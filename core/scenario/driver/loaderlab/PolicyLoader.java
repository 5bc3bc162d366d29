package loaderlab;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A scenario's loader. It asks the places of its policy in order, for classes and resources alike. */
final class PolicyLoader extends NamedLoader {
    static {
        registerAsParallelCapable();
    }

    private final Place[] places;
    private final Map<String, String> table;
    /** The loaders that places name. As in OSGi, a wire stays when the loader at its end is recreated. */
    private final Map<String, ClassLoader> wires = new HashMap<>();
    private final Map<String, Class<?>> byShortName = new HashMap<>();
    /** The classes for which only the bootstrap loader is being asked. */
    private final Map<String, String> heldOff = new ConcurrentHashMap<>();

    PolicyLoader(Recipe recipe, ClassLoader parent) throws IOException {
        super(recipe.name, recipe.urls(), parent);
        places = recipe.places;
        table = recipe.table;
    }

    /** Connects the places whose loaders exist by now. Loaders can import from each other, so some come later. */
    void wire(Map<String, ClassLoader> loaders) {
        for (Place place : places) {
            if (loaders.containsKey(place.loader)) {
                wires.put(place.loader, loaders.get(place.loader));
            }
        }
    }

    /** Defines a class without asking anyone else for it. */
    void defineNow(String name) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            // An earlier class may have needed it as a supertype.
            Class<?> type = findLoadedClass(name);
            byShortName.putIfAbsent(name.substring(name.lastIndexOf('.') + 1), type != null ? type : findClass(name));
        }
    }

    private List<Place> placesFor(String resource) {
        List<Place> asked = new ArrayList<>(places.length);
        for (Place place : places) {
            if (place.covers(resource) && (place.loader.isEmpty() || wires.containsKey(place.loader))) {
                asked.add(place);
            }
        }
        return asked;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (byShortName.containsKey(name)) {
            return byShortName.get(name);
        }
        List<Place> asked = placesFor(Place.fileOf(name));
        if (asked.size() == 2 && asked.get(0).isParent && asked.get(1).isPath) {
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
                    return place.isPath ? findClass(name) : place.isParent ? askParent(name) : ask(wires.get(place.loader), name);
                } catch (ClassNotFoundException e) {
                    miss = e;
                }
            }
            throw miss != null ? miss : new ClassNotFoundException(name);
        }
    }

    private static Class<?> ask(ClassLoader loader, String name) throws ClassNotFoundException {
        return loader != null ? loader.loadClass(name) : Class.forName(name, false, null);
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
        return table.containsKey(name) ? defineFromFile(name, new File(table.get(name))) : super.findClass(name);
    }

    private Class<?> defineFromFile(String name, File file) throws ClassNotFoundException {
        try {
            URL url = Recipe.url(file);
            Report.searched(name, url.toString(), file.isFile());
            byte[] bytes = Files.readAllBytes(file.toPath());
            return defineClass(name, bytes, 0, bytes.length, new CodeSource(url, (CodeSigner[]) null));
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    public URL getResource(String name) {
        for (Place place : placesFor(name)) {
            URL url = place.isPath ? findResource(name) : resourcesAt(place).getResource(name);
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
            urls.addAll(Collections.list(place.isPath ? findResources(name) : resourcesAt(place).getResources(name)));
        }
        return Collections.enumeration(urls);
    }

    private ClassLoader resourcesAt(Place place) {
        return resourcesOf(place.isParent ? getParent() : wires.get(place.loader));
    }

    /** Returns an object to ask for the resources of a loader, which may be bootstrap. */
    static ClassLoader resourcesOf(ClassLoader loader) {
        return loader != null ? loader : BootstrapResources.LOADER;
    }

    /** Has nothing of its own, so it answers with the bootstrap loader's resources. */
    private static final class BootstrapResources extends ClassLoader {
        static final ClassLoader LOADER = new BootstrapResources();

        private BootstrapResources() {
            super(null);
        }
    }
}
