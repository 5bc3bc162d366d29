package loaderlab;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;

/** A scenario's loaders by name, the JDK's own included. Bootstrap is null. */
final class Loaders {
    private final Map<String, ClassLoader> byName = new HashMap<>();

    Loaders(Plan plan) throws IOException {
        ClassLoader app = ClassLoader.getSystemClassLoader();
        byName.put("bootstrap", null);
        byName.put("platform", app.getParent());
        byName.put("app", app);
        for (int left = plan.count(); left > 0; left--) {
            String name = plan.word();
            ClassLoader parent = get(plan.word());
            URL[] path = urls(plan.list());
            Place[] places = new Place[plan.count()];
            for (int i = 0; i < places.length; i++) {
                places[i] = new Place(plan);
            }
            byName.put(name, new PolicyLoader(name, path, parent, places));
        }
    }

    private static URL[] urls(String[] path) throws IOException {
        URL[] urls = new URL[path.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = new File(path[i]).getCanonicalFile().toURI().toURL();
        }
        return urls;
    }

    ClassLoader get(String name) {
        return byName.get(name);
    }

    String nameOf(ClassLoader loader) {
        for (Map.Entry<String, ClassLoader> entry : byName.entrySet()) {
            if (entry.getValue() == loader) {
                return entry.getKey();
            }
        }
        return loader.getClass().getName();
    }

    String describe(Class<?> type) {
        return type.getTypeName().concat(", defined by ").concat(nameOf(type.getClassLoader()));
    }
}
