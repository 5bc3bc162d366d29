package loaderlab;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/** What steps have kept, each with its step's loader. */
final class Values {
    private final Map<String, Object> objects = new HashMap<>();
    private final Map<String, ClassLoader> loaders = new HashMap<>();
    /** Why a name has no value. */
    private final Map<String, String> absences = new HashMap<>();

    void keep(String name, Object object, ClassLoader loader) {
        if (!name.isEmpty()) {
            objects.put(name, object);
            loaders.put(name, loader);
        }
    }

    Object get(String name) {
        if (!objects.containsKey(name)) {
            throw new IllegalStateException(name.concat(" has no value, because ").concat(absences.get(name)));
        }
        return objects.get(name);
    }

    ClassLoader loaderOf(String name) {
        get(name);
        return loaders.get(name);
    }

    void forget(String name, String why) {
        objects.remove(name);
        loaders.remove(name);
        absences.put(name, why);
    }

    /** Forgets what a loader's steps kept, the loader itself, its classes and their instances. */
    void forgetAllOf(WeakReference<ClassLoader> dropped) {
        ClassLoader loader = dropped.get();
        for (String name : new ArrayList<>(objects.keySet())) {
            if (loader != null && (loaders.get(name) == loader || belongsTo(objects.get(name), loader))) {
                forget(name, "its loader was dropped");
            }
        }
    }

    private static boolean belongsTo(Object object, ClassLoader loader) {
        return object == loader || object instanceof Class && ((Class<?>) object).getClassLoader() == loader
                || object != null && object.getClass().getClassLoader() == loader;
    }
}
