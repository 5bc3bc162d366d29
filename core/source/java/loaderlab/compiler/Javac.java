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

    List<Diagnostic<?>> compile(List<Source> sources, List<String> classPath, List<String> sourcePath) throws IOException {
        boolean isModule = false;
        for (Source source : sources) {
            isModule |= source.isNameCompatible("module-info", JavaFileObject.Kind.SOURCE);
        }
        List<File> none = Collections.emptyList();
        files.setLocation(StandardLocation.CLASS_PATH, isModule ? none : filesOf(classPath));
        files.setLocation(StandardLocation.MODULE_PATH, isModule ? filesOf(classPath) : none);
        files.setLocation(StandardLocation.SOURCE_PATH, isModule ? none : filesOf(sourcePath));
        List<String> options = new ArrayList<>(OPTIONS);
        while (true) {
            List<Diagnostic<?>> diagnostics = attempt(sources, options);
            if (!canDoBetter(diagnostics, options)) {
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

    /** Removes the causes of errors that are not the author's concern, and reports whether there were any. */
    private static boolean canDoBetter(List<Diagnostic<?>> diagnostics, List<String> options) {
        List<Source> sources = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (Diagnostic<?> diagnostic : diagnostics) {
            String code = diagnostic.getCode();
            // Only before there were modules could a class claim a package of the JDK's, as a fake String does.
            if (code.equals("compiler.err.package.in.other.module") && !options.contains("-source")) {
                return options.addAll(Arrays.asList("-source", "8", "-target", "8"));
            }
            if (code.equals("compiler.err.cant.resolve") || code.equals("compiler.err.cant.resolve.location")) {
                if (diagnostic.getSource() instanceof Source) {
                    Source source = (Source) diagnostic.getSource();
                    sources.add(source);
                    missing.add(source.getCharContent(true).subSequence((int) diagnostic.getStartPosition(), (int) diagnostic.getEndPosition()).toString());
                }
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
