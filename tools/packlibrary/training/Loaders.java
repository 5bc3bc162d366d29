import java.io.*;
import java.net.*;
import java.util.*;
import java.util.jar.*;

/** Loaders over jars and bytes, resources, reflection and linkage errors. */
public class Loaders extends ClassLoader {
    public static String field = "value";

    public static void main(String[] args) throws Exception {
        File jar = new File("training.jar");
        try (URLClassLoader loader = new URLClassLoader(new URL[] {new File(".").toURI().toURL(), jar.toURI().toURL()}, null)) {
            Class<?> copy = Class.forName("Loaders", true, loader);
            Object instance = copy.getDeclaredConstructor().newInstance();
            System.out.println(copy.getMethod("toString").invoke(instance) + " " + copy.getField("field").get(null));
            System.out.println(copy.getProtectionDomain().getCodeSource().getLocation() + " " + copy.getPackage());
            for (URL url : Collections.list(loader.getResources("Hello.class"))) {
                url.openStream().close();
            }
            loader.loadClass("Absent");
        } catch (ClassNotFoundException e) {
            e.printStackTrace();
        }
        try (JarFile file = new JarFile(jar); JarInputStream in = new JarInputStream(new FileInputStream(jar))) {
            System.out.println(Collections.list(file.entries()) + " " + in.getNextJarEntry() + Newer.length(in));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream in = getSystemResourceAsStream("Hello.class")) {
            Newer.copy(in, bytes);
        }
        Loaders loader = new Loaders();
        for (String name : new String[] {"Hello", "Hello", "Other", "java.lang.Hello"}) {
            try {
                loader.defineClass(name, bytes.toByteArray(), 0, bytes.size());
            } catch (LinkageError | SecurityException e) {
                System.out.println(e);
            }
        }
    }
}
