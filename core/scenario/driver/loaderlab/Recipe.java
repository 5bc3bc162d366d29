package loaderlab;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.Map;

/** How to create one of the plan's loaders. What its kind does not use is empty. */
final class Recipe {
    final String name;
    final String kind;
    final String parent;
    final String[] path;
    final Place[] places;
    final Map<String, String> table;
    final String[] eager;
    final String[] modules;
    final String className;
    final String from;
    final String[] args;
    /** How many loaders have been made from it. */
    int made;

    Recipe(Plan plan) {
        name = plan.word();
        kind = plan.word();
        parent = plan.word();
        path = plan.list();
        places = new Place[plan.count()];
        for (int i = 0; i < places.length; i++) {
            places[i] = new Place(plan);
        }
        table = plan.table();
        eager = plan.list();
        modules = plan.list();
        className = plan.word();
        from = plan.word();
        args = plan.list();
    }

    URL[] urls() throws IOException {
        URL[] urls = new URL[path.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = url(path[i]);
        }
        return urls;
    }

    static URL url(String addressOrFile) throws IOException {
        return addressOrFile.contains("://") ? new URL(addressOrFile) : url(new File(addressOrFile));
    }

    static URL url(File file) throws IOException {
        return file.getCanonicalFile().toURI().toURL();
    }
}
