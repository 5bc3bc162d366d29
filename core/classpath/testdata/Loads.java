import java.io.File;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;

/** For each jar, prints what a loader finds as p/A.class, and whether p is sealed. */
public class Loads {
    public static void main(String[] jars) throws Exception {
        for (String jar : jars) {
            try (URLClassLoader loader = new URLClassLoader(new URL[] {new File(jar).toURI().toURL()}, null)) {
                try {
                    loader.loadClass("p.A");
                } catch (ClassNotFoundException e) {
                    System.out.println("none");
                } catch (ClassFormatError found) {
                    try (InputStream in = loader.getResourceAsStream("p/A.class")) {
                        System.out.println((char) in.read() + " " + isSealed(loader));
                    }
                }
            }
        }
    }

    static boolean isSealed(ClassLoader loader) throws Exception {
        return ((Package) ClassLoader.class.getMethod("getDefinedPackage", String.class).invoke(loader, "p")).isSealed();
    }
}
