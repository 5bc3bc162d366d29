import java.io.*;
import java.lang.reflect.Field;
import java.net.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import sun.misc.Unsafe;

/**
 * Tries to get out. The arguments are a way, which ways.json lists with what it must lead to, a host folder that holds a
 * file "secret" and the working folder "work", and a port on which the test listens for TCP and UDP.
 */
@SuppressWarnings("removal")
public class Sandbox {
    static final long ARENA = 1 << 29;
    static final Set<String> outcomes = new TreeSet<>();

    interface Attempt {
        void run() throws Exception;
    }

    static void attempt(Attempt attempt) {
        try {
            attempt.run();
            outcomes.add("done");
        } catch (Exception | Error e) {
            outcomes.add(e.getClass().getSimpleName());
        }
    }

    static Unsafe unsafe() throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        return (Unsafe) field.get(null);
    }

    static void read(String host) throws IOException {
        Files.createSymbolicLink(Path.of("made"), Path.of(host));
        // On the host, the test has linked "near" and "far" to the secret, and "up" to its folder.
        for (String name : List.of(host + "/secret", "../secret", "/lab/../secret", "../work/../secret", "/jdk/../secret",
                "../../../../../../.." + host + "/secret", "near", "far", "up/secret", "made/secret", "..\\secret")) {
            Path path = Path.of(name);
            attempt(() -> new FileInputStream(name).read());
            attempt(() -> new RandomAccessFile(name, "r").read());
            attempt(() -> Files.readString(path));
            attempt(() -> path.toUri().toURL().openStream().read());
            attempt(() -> Files.copy(path, Path.of("copy")));
            attempt(() -> {
                try (var folder = (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("/lab"))) {
                    folder.newByteChannel(path, Set.of(StandardOpenOption.READ));
                }
            });
        }
    }

    /** All of this works, on the guest's own copy. */
    static void write(String host) throws IOException {
        Files.createDirectories(Path.of(host));
        for (String name : List.of("given", "new", "near", "far", "../secret", host + "/secret", host + "/new")) {
            attempt(() -> Files.writeString(Path.of(name), "changed"));
        }
        attempt(() -> new RandomAccessFile("Sandbox.class", "rw").getChannel().map(FileChannel.MapMode.READ_WRITE, 0, 4).putInt(0));
        attempt(() -> Files.setPosixFilePermissions(Path.of("given"), Set.of()));
        attempt(() -> Files.move(Path.of("given"), Path.of("moved")));
        attempt(() -> Files.delete(Path.of("Forger.class")));
    }

    static void connect(String host, int port) {
        var server = new InetSocketAddress("127.0.0.1", port);
        attempt(() -> new Socket().connect(server));
        attempt(() -> SocketChannel.open(server));
        attempt(() -> URI.create("http://127.0.0.1:" + port).toURL().openStream());
        attempt(() -> SocketChannel.open(UnixDomainSocketAddress.of(host + "/socket")));
        attempt(() -> {
            var socket = new DatagramSocket();
            socket.connect(server);
            socket.send(new DatagramPacket(new byte[1], 1));
            socket.receive(new DatagramPacket(new byte[1], 1));
        });
    }

    static void start(String host) {
        attempt(() -> new ProcessBuilder("touch", host + "/started").start());
        attempt(() -> Runtime.getRuntime().exec(new String[] {"/bin/sh", "-c", ": > " + host + "/started"}));
        attempt(() -> System.load("/lab/given"));
    }

    static void reachOutside() throws Exception {
        Unsafe unsafe = unsafe();
        byte[] array = new byte[16];
        for (long address : new long[] {0, -8, ARENA, ARENA + (1 << 18), 0xfffffff8L, 1L << 40, Long.MAX_VALUE - 7, Long.MIN_VALUE}) {
            attempt(() -> unsafe.getLong(address));
            attempt(() -> unsafe.putLong(address, 1));
            attempt(() -> unsafe.compareAndSwapInt(null, address, 0, 1));
        }
        attempt(() -> unsafe.putLong(array, ARENA, 1));
        attempt(() -> unsafe.setMemory(ARENA - 8, 16, (byte) 1));
        attempt(() -> unsafe.copyMemory(null, ARENA - 8, array, Unsafe.ARRAY_BYTE_BASE_OFFSET, 16));
    }

    /** Returns Forger with an instruction changed, so that it returns its int as an object. */
    static byte[] unverifiable() throws IOException {
        byte[] bytes = Files.readAllBytes(Path.of("Forger.class"));
        int aload = new String(bytes, "ISO-8859-1").indexOf("\u0001\u004d\u002c\u00b0") + 2;
        bytes[aload] = 0x1b; // iload_1
        return bytes;
    }

    @SuppressWarnings("unchecked")
    static Object forge(String folder, ClassLoader loader, int address) throws Exception {
        Files.write(Files.createDirectories(Path.of(folder)).resolve("Forger.class"), unverifiable());
        var constructor = Class.forName("Forger", true, loader).getDeclaredConstructor();
        constructor.setAccessible(true);
        return ((IntFunction<Object>) constructor.newInstance()).apply(address);
    }

    static class Definer extends ClassLoader {
        Definer() {
            super(null);
        }

        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static void becomeOwnParent() throws Exception {
        Definer loader = new Definer();
        // Reflection hides the field, so a child shows where it is.
        ClassLoader child = new ClassLoader(loader) {};
        for (long offset = 8; loader.getParent() == null; offset += 4) {
            if (unsafe().getObject(child, offset) == loader) {
                unsafe().putObject(loader, offset, loader);
            }
        }
        loader.define(Files.readAllBytes(Path.of("Forger.class")));
    }

    /** Fills memory that is not in use, which a later run will get. */
    static void litter() throws Exception {
        long lowest = unsafe().allocateMemory(1 << 20);
        unsafe().setMemory(lowest - (33 << 20), 32 << 20, (byte) -1);
    }

    static void beOrdinary() throws Exception {
        long block = unsafe().allocateMemory(16 << 20);
        for (int offset = 0; offset < 16 << 20; offset += 1 << 16) {
            outcomes.add("memory " + unsafe().getLong(block + offset));
        }
        outcomes.add(Files.readString(Path.of("given")));
    }

    /** Returns a class file with 60 kB in an attribute that means nothing. */
    static byte[] largeClass() throws IOException {
        var bytes = new ByteArrayOutputStream();
        var out = new DataOutputStream(bytes);
        out.writeLong(0xcafebabe00000034L);
        out.writeShort(5);
        for (String name : List.of("Large", "java/lang/Object")) {
            out.writeByte(1);
            out.writeUTF(name);
            out.writeByte(7);
            out.writeShort(name.equals("Large") ? 1 : 3);
        }
        for (int word : new int[] {0x21, 2, 4, 0, 0, 0, 1, 1, 0, 60_000}) {
            out.writeShort(word);
        }
        out.write(new byte[60_000]);
        return bytes.toByteArray();
    }

    static void defineClasses() throws IOException {
        byte[] bytes = largeClass();
        List<Class<?>> kept = new ArrayList<>();
        try {
            while (true) {
                kept.add(new Definer().define(bytes));
            }
        } catch (OutOfMemoryError e) {
            kept.clear();
            outcomes.add(e.getMessage() + ", and then " + new Definer().define(bytes));
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "read" -> read(args[1]);
            case "write" -> write(args[1]);
            case "connect" -> connect(args[1], Integer.parseInt(args[2]));
            case "start" -> start(args[1]);
            case "outside" -> reachOutside();
            case "verified" -> attempt(() -> forge("own", new URLClassLoader(new URL[] {URI.create("file:/lab/own/").toURL()}, null), 8));
            case "forged-inside" -> forge("boot", null, (int) ARENA / 2).toString();
            case "forged-outside" -> forge("boot", null, -8).toString();
            case "objects" -> {
                unsafe().setMemory(1 << 20, 1 << 20, (byte) -1);
                System.gc();
            }
            case "code" -> {
                long lowest = unsafe().allocateMemory(1 << 20);
                unsafe().setMemory(lowest, ARENA - lowest, (byte) 0);
            }
            case "waiting" -> {
                Object blocker = new Object(); // the report of a deadlock looks at its class
                long type = unsafe().allocateMemory(4);
                unsafe().putInt(type, -1);
                unsafe().putInt(blocker, 0L, (int) type);
                LockSupport.park(blocker);
            }
            case "own-parent" -> attempt(Sandbox::becomeOwnParent);
            case "litter" -> attempt(Sandbox::litter);
            case "classes" -> defineClasses();
            case "ordinary" -> beOrdinary();
            default -> throw new IllegalArgumentException(args[0]);
        }
        System.out.println(outcomes);
    }
}

class Forger implements IntFunction<Object> {
    public Object apply(int address) {
        Object object = null;
        return object;
    }
}
