/** Can be the system class loader, and says which loader is. */
public class SystemLoader extends ClassLoader {
    public SystemLoader(ClassLoader parent) {
        super(parent);
    }

    public static String current() {
        return getSystemClassLoader().getClass().getName();
    }
}
