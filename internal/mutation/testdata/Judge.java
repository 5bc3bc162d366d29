import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Defines and links each mutant of a batch in a loader of its own, and prints a line for it. None of their code runs. */
public class Judge extends ClassLoader {
    private static final Map<String, byte[]> SEEDS = new HashMap<>();

    private final String family;
    private final StringBuilder requests = new StringBuilder();

    private Judge(String family) {
        super(null);
        this.family = family;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        requests.append(' ').append(name);
        return super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = SEEDS.get(family + " " + name);
        if (bytes == null) {
            throw new ClassNotFoundException(name);
        }
        return defineClass(name, bytes, 0, bytes.length);
    }

    private String judge(String name, byte[] bytes) {
        String stage = "define";
        try {
            Class<?> mutant = defineClass(name.isEmpty() ? null : name, bytes, 0, bytes.length);
            stage = "link";
            mutant.getFields(); // reflection links a class, and does not initialise it
            return "ok: modifiers " + mutant.getModifiers();
        } catch (Throwable thrown) {
            return stage + ": " + thrown;
        }
    }

    public static void main(String[] args) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(args[0])));
        FileOutputStream out = new FileOutputStream(FileDescriptor.out);
        for (int count = in.readInt(); count > 0; count--) {
            SEEDS.put(in.readUTF() + " " + in.readUTF(), readBytes(in));
        }
        for (int count = in.readInt(); count > 0; count--) {
            Judge loader = new Judge(in.readUTF());
            String verdict = loader.judge(in.readUTF(), readBytes(in));
            // Unbuffered, so that a crash shows which mutant caused it.
            out.write(asLine(verdict + "\nrequests:" + loader.requests));
        }
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    /** Spells text as one ASCII line that starts with '=', in which '|' ends each of the text's own lines. */
    private static byte[] asLine(String text) {
        StringBuilder line = new StringBuilder("=");
        for (char c : text.toCharArray()) {
            if (c == '\n') {
                line.append('|');
            } else if (c < ' ' || c > '~' || c == '|') {
                line.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                line.append(c);
            }
        }
        return line.append('\n').toString().getBytes(StandardCharsets.ISO_8859_1);
    }
}
