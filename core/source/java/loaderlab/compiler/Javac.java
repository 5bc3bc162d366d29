package loaderlab.compiler;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles sources in memory. Its file manager lives on, since it holds the indexes of the JDK and the jars. */
final class Javac {
    private static final List<String> OPTIONS = Arrays.asList("-proc:none", "-implicit:none", "-Xprefer:source", "-Xlint:-options");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private final JavaFileManager inMemory = new ForwardingJavaFileManager<JavaFileManager>(files) {
        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
            return ((Source) sibling).output(className);
        }

        @Override
        public boolean contains(Location location, FileObject file) throws IOException {
            return file instanceof Source ? location == StandardLocation.SOURCE_PATH : super.contains(location, file);
        }
    };

    List<Diagnostic<?>> compile(int release, List<Source> sources, List<String> classPath, List<String> sourcePath) throws IOException {
        boolean isModule = false;
        for (Source source : sources) {
            isModule |= source.isNameCompatible("module-info", JavaFileObject.Kind.SOURCE);
        }
        List<File> none = Collections.emptyList();
        files.setLocation(StandardLocation.CLASS_PATH, isModule ? none : filesOf(classPath));
        files.setLocation(StandardLocation.MODULE_PATH, isModule ? filesOf(classPath) : none);
        files.setLocation(StandardLocation.SOURCE_PATH, isModule ? none : filesOf(sourcePath));
        if (release == 8) {
            List<String> options = new ArrayList<>(OPTIONS);
            options.addAll(Arrays.asList("--release", "8"));
            return withImports(sources, options);
        }
        List<Diagnostic<?>> diagnostics = withImports(sources, OPTIONS);
        List<Source> fakes = new ArrayList<>();
        for (Source source : sources) {
            for (Diagnostic<?> diagnostic : diagnostics) {
                if (diagnostic.getSource() == source && diagnostic.getCode().equals("compiler.err.package.in.other.module")) {
                    fakes.add(source);
                    break;
                }
            }
        }
        return fakes.isEmpty() ? diagnostics : withFakes(sources, fakes);
    }

    /**
     * Only before there were modules could a class claim a package of the JDK's. The other sources are kept apart
     * if they can be, so that they have today's language, and the real String that they will get when they run.
     */
    private List<Diagnostic<?>> withFakes(List<Source> sources, List<Source> fakes) {
        List<String> java8 = new ArrayList<>(OPTIONS);
        java8.addAll(Arrays.asList("-source", "8", "-target", "8"));
        List<Source> others = new ArrayList<>(sources);
        others.removeAll(fakes);
        List<Diagnostic<?>> apart = withImports(fakes, java8);
        if (!others.isEmpty()) {
            apart.addAll(withImports(others, OPTIONS));
        }
        if (others.isEmpty() || errors(apart) == 0) {
            return apart;
        }
        List<Diagnostic<?>> together = withImports(sources, java8);
        return errors(together) < errors(apart) ? together : apart;
    }

    private static int errors(List<Diagnostic<?>> diagnostics) {
        int errors = 0;
        for (Diagnostic<?> diagnostic : diagnostics) {
            errors += diagnostic.getKind() == Diagnostic.Kind.ERROR ? 1 : 0;
        }
        return errors;
    }

    private List<Diagnostic<?>> withImports(List<Source> sources, List<String> options) {
        while (true) {
            List<Diagnostic<?>> diagnostics = attempt(sources, options);
            if (!importMissing(diagnostics)) {
                return diagnostics;
            }
        }
    }

    private List<Diagnostic<?>> attempt(List<Source> sources, List<String> options) {
        for (Source source : sources) {
            source.classes.clear();
        }
        DiagnosticCollector<JavaFileObject> collector = new DiagnosticCollector<>();
        compiler.getTask(new StringWriter(), inMemory, collector, options, null, sources).call();
        List<Diagnostic<?>> diagnostics = new ArrayList<>();
        for (Diagnostic<?> diagnostic : collector.getDiagnostics()) {
            if (diagnostic.getKind() != Diagnostic.Kind.NOTE) {
                diagnostics.add(diagnostic);
            }
        }
        return diagnostics;
    }

    /** Imports the classes that javac could not find, and reports whether there were any. */
    private static boolean importMissing(List<Diagnostic<?>> diagnostics) {
        List<Source> sources = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (Diagnostic<?> diagnostic : diagnostics) {
            String code = diagnostic.getCode();
            boolean isOuter = code.equals("compiler.err.doesnt.exist"); // javac takes the Map of Map.Entry for a package
            if (diagnostic.getSource() instanceof Source && diagnostic.getEndPosition() > diagnostic.getStartPosition()
                    && (isOuter || code.equals("compiler.err.cant.resolve") || code.equals("compiler.err.cant.resolve.location"))) {
                Source source = (Source) diagnostic.getSource();
                String name = source.getCharContent(true).subSequence((int) diagnostic.getStartPosition(), (int) diagnostic.getEndPosition()).toString();
                sources.add(source);
                missing.add(isOuter ? name.split("\\.")[0].trim() : name);
            }
        }
        boolean imported = false;
        for (int i = 0; i < sources.size(); i++) {
            imported |= sources.get(i).importMissing(missing.get(i));
        }
        return imported;
    }

    private static List<File> filesOf(List<String> paths) {
        List<File> files = new ArrayList<>();
        for (String path : paths) {
            files.add(new File(path));
        }
        return files;
    }
}
