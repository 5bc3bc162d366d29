import java.io.*;
import java.util.*;
import java.util.stream.*;

/** The same, as Java 8's programs write it. */
class Newer {
    static void copy(InputStream in, OutputStream out) throws IOException {
        byte[] buffer = new byte[4096];
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            out.write(buffer, 0, count);
        }
    }

    static int length(InputStream in) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        copy(in, out);
        return out.size();
    }

    static <T> List<T> list(Stream<T> stream) {
        return stream.collect(Collectors.toList());
    }

    static <T> List<T> list(T only) {
        return Arrays.asList(only);
    }
}
