package p;

import java.io.IOException;
import java.io.Reader;

class Nest {
    private int secret;

    private static class Egg {
        private int peek(Nest nest) { return nest.secret; }
    }

    interface Hatch {
        private int count() { return 1; }

        default int open() { return count(); }
    }

    String read(Reader reader) throws IOException {
        try (reader) {
            return new Egg().peek(this) + ":" + reader.read();
        }
    }
}
