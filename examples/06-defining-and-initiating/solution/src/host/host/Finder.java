package host;

public class Finder {
    public static Class<?> find(String name, ClassLoader loader)
            throws Exception {
        return Class.forName(name, true, loader);
    }
}
