package loaderlab.compiler;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;

/** Keeps javac running, and answers the requests that javac.go writes to its standard input. */
public final class Server {
    private final DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
    private final DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    private final Javac javac = new Javac();

    public static void main(String[] args) throws IOException {
        Server server = new Server();
        try {
            while (true) {
                server.answer();
            }
        } catch (EOFException noMoreRequests) {
            // The caller has finished.
        }
    }

    private void answer() throws IOException {
        int release = in.readInt();
        List<String> classPath = readList();
        List<String> sourcePath = readList();
        List<Source> sources = new ArrayList<>();
        for (int count = in.readInt(); sources.size() < count; ) {
            sources.add(new Source(sources.size(), readText(), readText(), in.readInt()));
        }
        List<Diagnostic<?>> diagnostics = javac.compile(release, sources, classPath, sourcePath);
        out.writeInt(diagnostics.size());
        for (Diagnostic<?> diagnostic : diagnostics) {
            write(diagnostic);
        }
        for (Source source : sources) {
            out.writeInt(source.classes.size());
            for (Map.Entry<String, byte[]> compiled : source.classes.entrySet()) {
                write(compiled.getKey());
                write(compiled.getValue());
            }
            write(String.join(", ", source.addedImports));
        }
        out.flush();
    }

    private void write(Diagnostic<?> diagnostic) throws IOException {
        Source source = diagnostic.getSource() instanceof Source ? (Source) diagnostic.getSource() : null;
        out.writeInt(source == null ? -1 : source.index);
        out.writeInt(diagnostic.getKind() == Diagnostic.Kind.ERROR ? 1 : 0);
        out.writeInt(source == null ? 0 : source.asWritten(diagnostic.getPosition()));
        write(diagnostic.getMessage(Locale.ROOT));
    }

    private List<String> readList() throws IOException {
        List<String> list = new ArrayList<>();
        for (int count = in.readInt(); list.size() < count; ) {
            list.add(readText());
        }
        return list;
    }

    private String readText() throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private void write(String text) throws IOException {
        write(text.getBytes(StandardCharsets.UTF_8));
    }

    private void write(byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
