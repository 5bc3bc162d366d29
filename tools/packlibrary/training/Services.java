import java.io.*;
import java.net.*;
import java.util.ServiceLoader;

/** ServiceLoader over a class path, and a resource of the JDK's own. */
public class Services implements Runnable {
    public void run() {}

    public static void main(String[] args) throws IOException {
        File list = new File("provider/META-INF/services/java.lang.Runnable");
        list.getParentFile().mkdirs();
        try (Writer out = new FileWriter(list)) {
            out.write("Services\n");
        }
        ClassLoader loader = new URLClassLoader(new URL[] {new File("provider").toURI().toURL()});
        ServiceLoader.load(Runnable.class, loader).forEach(Runnable::run);
        loader.getResourceAsStream("java/lang/Object.class").close();
    }
}
