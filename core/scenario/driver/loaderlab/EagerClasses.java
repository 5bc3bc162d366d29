package loaderlab;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Lists the classes that an eager loader defines up front. */
final class EagerClasses {
    private static final String SUFFIX = ".class";

    private EagerClasses() {}

    /** Returns them in search order. A jar's come in the order of its entries, and a folder's by name. */
    static List<String> of(Recipe recipe) throws IOException {
        List<String> files = new ArrayList<>();
        for (String name : recipe.table.keySet()) {
            files.add(Place.fileOf(name));
        }
        for (String entry : recipe.path) {
            if (new File(entry).isDirectory()) {
                listFolder(new File(entry), "", files);
            } else {
                listJar(entry, files);
            }
        }
        List<String> names = new ArrayList<>();
        for (String file : files) {
            if (file.endsWith(SUFFIX) && Place.isWithin(recipe.eager, file)) {
                names.add(file.substring(0, file.length() - SUFFIX.length()).replace('/', '.'));
            }
        }
        return names;
    }

    private static void listJar(String path, List<String> files) throws IOException {
        try (ZipFile jar = new ZipFile(path)) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                files.add(entry.getName());
            }
        }
    }

    private static void listFolder(File folder, String prefix, List<String> files) throws IOException {
        for (File file : Trees.children(folder)) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                listFolder(file, name.concat("/"), files);
            } else {
                files.add(name);
            }
        }
    }
}
