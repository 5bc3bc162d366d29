package loaderlab;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.ServiceLoader;

/** The steps that ask what a loader can see. Each returns the text of its outcome. */
final class Lookups {
    private Lookups() {}

    static String compare(Class<?> one, Class<?> other, Loaders loaders) {
        if (one == other) {
            return "the same class: ".concat(loaders.describe(one));
        }
        return "different classes: ".concat(loaders.describe(one)).concat("; ").concat(loaders.describe(other));
    }

    /** Leaves out the working folder, which differs from one JVM to the next. */
    static String resources(ClassLoader loader, String name) throws IOException {
        String here = Recipe.url(new File("")).getPath();
        List<String> found = new ArrayList<>();
        for (URL url : Collections.list(PolicyLoader.resourcesOf(loader).getResources(name))) {
            String text = url.toString().replace("file:///", "file:/");
            found.add(text.replace("jar:file:".concat(here), "").replace("file:".concat(here), ""));
        }
        return list(found);
    }

    static String services(ClassLoader loader, Class<?> service, Loaders loaders) {
        List<String> found = new ArrayList<>();
        for (Object provider : ServiceLoader.load(service, loader)) {
            found.add(loaders.describe(provider.getClass()));
        }
        return list(found);
    }

    private static String list(List<String> items) {
        return items.isEmpty() ? "none" : String.join("; ", items);
    }
}
