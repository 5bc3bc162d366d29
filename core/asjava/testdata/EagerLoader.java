import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

public class EagerLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    /** The files of classes that are not found by name. */
    static final Map<String, String> TABLE = Map.ofEntries(
        Map.entry("zoo.Otter", "otter.bin"));

    private final Map<String, Class<?>> byShortName =
            new HashMap<>();

    public EagerLoader(URL[] path, ClassLoader parent)
            throws Exception {
        super("eager", path, parent);
        // Define these classes now, without asking anyone.
        define("zoo.Otter");
        for (URL entry : path) {
            for (String name :
                    classesIn(Path.of(entry.toURI()))) {
                if (within(name, "zoo")) {
                    define(name);
                }
            }
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        if (byShortName.containsKey(name)) {
            return byShortName.get(name);
        }
        synchronized (getClassLoadingLock(name)) {
            // A loader gives the same answer every time.
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            // Ask the parent.
            try {
                return getParent().loadClass(name);
            } catch (ClassNotFoundException e) {
                // Not there, so go on.
            }
            // Search this loader's own path.
            return findClass(name);
        }
    }

    @Override
    protected Class<?> findClass(String name)
            throws ClassNotFoundException {
        if (!TABLE.containsKey(name)) {
            return super.findClass(name);
        }
        try {
            File file = new File(TABLE.get(name));
            byte[] bytes = Files.readAllBytes(file.toPath());
            URL url = file.getCanonicalFile().toURI().toURL();
            return defineClass(name, bytes, 0, bytes.length,
                    new CodeSource(url, (CodeSigner[]) null));
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private void define(String name)
            throws ClassNotFoundException {
        // An earlier class may have needed it as a supertype.
        Class<?> type = findLoadedClass(name);
        if (type == null) {
            type = findClass(name);
        }
        int dot = name.lastIndexOf('.');
        byShortName.putIfAbsent(name.substring(dot + 1), type);
    }

    private static List<String> classesIn(Path entry)
            throws IOException {
        if (Files.isDirectory(entry)) {
            try (Stream<Path> files = Files.walk(entry)) {
                return classNames(files.map(entry::relativize)
                        .map(Path::toString).sorted());
            }
        }
        try (ZipFile jar = new ZipFile(entry.toFile())) {
            return classNames(
                    jar.stream().map(ZipEntry::getName));
        }
    }

    private static List<String> classNames(
            Stream<String> files) {
        return files.filter(f -> f.endsWith(".class"))
                .map(f -> f.substring(0, f.lastIndexOf('.')))
                .map(f -> f.replace('/', '.'))
                .map(f -> f.replace('\\', '.')).toList();
    }

    /** A scope is a package or a class, and all within it. */
    static boolean within(String name, String scope) {
        return name.equals(scope)
                || name.startsWith(scope + ".")
                || name.startsWith(scope + "$");
    }
}
