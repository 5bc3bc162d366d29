package loaderlab.compiler;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory, with the classes that come from it. */
final class Source extends SimpleJavaFileObject {
    /** Where the classes are that a listing in an article uses without importing them. The first with a name wins. */
    private static final String[] USUAL_PACKAGES = {
        "java.io", "java.util", "java.lang.reflect", "java.net", "java.nio.file", "java.lang.ref", "java.util.function",
        "java.util.jar", "java.util.zip", "java.util.concurrent", "java.util.concurrent.atomic", "java.util.stream",
        "java.nio", "java.nio.charset", "java.security", "java.lang.annotation", "java.lang.invoke", "java.lang.module",
        "java.time", "java.math", "java.text", "java.util.regex", "java.util.concurrent.locks", "java.sql", "javax.tools",
    };

    final int index;
    final Map<String, byte[]> classes = new TreeMap<>();
    final Set<String> addedImports = new TreeSet<>();
    private final String text;
    /** Where imports would go, or -1 if the text has its own. */
    private final int importsAt;

    Source(int index, String name, String text, int importsAt) {
        super(uri(name), Kind.SOURCE);
        this.index = index;
        this.text = text;
        this.importsAt = importsAt;
    }

    private static URI uri(String name) {
        try {
            return new URI("source", null, "/" + name, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return addedImports.isEmpty() ? text : text.substring(0, importsAt) + imports() + text.substring(importsAt);
    }

    /** Lets a public class be in a file of any name, as the source launcher does. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return simpleName.endsWith("-info") ? super.isNameCompatible(simpleName, kind) : kind == Kind.SOURCE;
    }

    /** They stand on one line, so that line numbers stay as they are. */
    private String imports() {
        StringBuilder imports = new StringBuilder();
        for (String name : addedImports) {
            imports.append("import ").append(name).append(';');
        }
        return imports.toString();
    }

    /** Returns where a position that javac reports is in the text as it was written. */
    int asWritten(long position) {
        return (int) (position <= importsAt ? position : Math.max(importsAt, position - imports().length()));
    }

    /** Imports a class that javac cannot find, if the text has no imports, and reports whether that is new. */
    boolean importMissing(String simpleName) {
        for (int i = 0; importsAt >= 0 && i < USUAL_PACKAGES.length; i++) {
            String name = USUAL_PACKAGES[i] + "." + simpleName;
            try {
                Class.forName(name, false, Source.class.getClassLoader());
                return addedImports.add(name);
            } catch (ClassNotFoundException notThere) {
                // The next package may have it.
            }
        }
        return false;
    }

    JavaFileObject output(String className) {
        String path = className.replace('.', '/') + ".class";
        return new SimpleJavaFileObject(uri(path), Kind.CLASS) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        classes.put(path, toByteArray());
                    }
                };
            }
        };
    }
}
