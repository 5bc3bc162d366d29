package host;

public class Finder {
    public static Class<?> find(String name) throws Exception {
        return Class.forName(name);
    }
}
