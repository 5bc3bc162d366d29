import java.net.URL;
import java.net.URLClassLoader;

/** Makes a loader with the name in its argument, and loads itself again through that. */
public class OwnLoader {
    public static void main(String[] args) throws Exception {
        URL[] path = {OwnLoader.class.getProtectionDomain().getCodeSource().getLocation()};
        Class<?> copy = new URLClassLoader(args[0], path, null).loadClass("OwnLoader");
        System.out.println(copy.getClassLoader().getName());
        throw new IllegalStateException(args[0]);
    }
}
