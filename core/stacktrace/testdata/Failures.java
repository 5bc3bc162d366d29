package shop;

import java.net.URL;
import java.net.URLClassLoader;

/**
 * Prints whole traces, with "--" after each. hotspot-25.txt and hotspot-8.txt are its output:
 * javac --release 8 -d out Failures.java; rm out/shop/Gone.class; java -cp out shop.Failures
 */
public class Failures {
    interface Attempt { void run() throws Exception; }

    public static void main(String[] args) {
        URL[] path = {Failures.class.getProtectionDomain().getCodeSource().getLocation()};
        Attempt[] attempts = {
            () -> Till.open(),
            () -> Class.forName("org.example.drivers.relational.embedded.InMemoryDriver"),
            () -> Settings.read(),
            () -> Settings.read(),
            () -> ((Cart) new URLClassLoader(path, null).loadClass("shop.Failures$Cart").getConstructor().newInstance()).hashCode(),
            () -> java.sql.DriverManager.getConnection("jdbc:h2:mem:store"),
        };
        for (Attempt attempt : attempts) {
            try {
                attempt.run();
            } catch (Throwable t) {
                new IllegalStateException("the shop did not start", t).printStackTrace(System.out);
            }
            System.out.println("--");
        }
    }

    public static class Cart {}
}

class Gone {}

class Till {
    static void open() { new Gone(); }
}

class Settings {
    static final int PORT = Integer.parseInt("none");

    static void read() {}
}
