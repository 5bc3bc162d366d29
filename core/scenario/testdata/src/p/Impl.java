package p;

import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

public class Impl {
    private final String made;

    public Impl() { made = "plain"; }
    Impl(int count, boolean flag) { made = count + " " + flag; }

    @Override public String toString() { return made; }
    public void accept(Impl other) {}
    static String pick(int number) { return "int"; }
    static String pick(double number) { return "double"; }
    static String pick(Object other) { return "Object"; }
    private static int twice(int number) { return 2 * number; }
    public static List<String> closed() { return Collections.singletonList("only"); }
    public static ClassLoader context() { return Thread.currentThread().getContextClassLoader(); }
    public static void fail() { throw new IllegalStateException("outer", new Error("inner")); }

    public static List<String> resources(String name) throws IOException {
        ClassLoader loader = Impl.class.getClassLoader();
        List<URL> urls = Collections.list(loader.getResources(name));
        urls.add(0, loader.getResource(name));
        List<String> folders = new ArrayList<>();
        for (URL url : urls) {
            String[] parts = url.getPath().split("/");
            folders.add(parts[parts.length - 2]);
        }
        return folders;
    }

    public static void main(String[] args) { System.out.println(String.join(",", args)); }
}

class Hidden {
    void main() { System.out.println("instance main"); }
}

class Broken {
    static { if (true) throw new ArithmeticException("in the initialiser"); }
}
