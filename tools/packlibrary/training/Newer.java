import java.io.*;
import java.util.List;
import java.util.stream.Stream;

/** What the other programs use of the library that Java 8 lacks. */
class Newer {
    static void copy(InputStream in, OutputStream out) throws IOException {
        in.transferTo(out);
    }

    static int length(InputStream in) throws IOException {
        return in.readAllBytes().length;
    }

    static <T> List<T> list(Stream<T> stream) {
        return stream.toList();
    }

    static <T> List<T> list(T only) {
        return List.of(only);
    }
}
