package loaderlab;

/**
 * Says how each step went. Loaderlab's VM watches calls to these methods and makes trace events from
 * their arguments. On another JVM, the system property loaderlab.report has them print instead.
 */
public final class Report {
    private static final boolean PRINTS = System.getProperty("loaderlab.report") != null;

    private Report() {}

    public static void started(int step) {
        print(step, "started", null);
    }

    public static void succeeded(int step, String text) {
        print(step, "succeeded", text);
    }

    /** The message may be null. */
    public static void failed(int step, String errorClass, String message) {
        print(step, "failed: ".concat(errorClass), message);
    }

    private static void print(int step, String what, String detail) {
        if (PRINTS) {
            StringBuilder line = new StringBuilder("step ").append(step).append(' ').append(what);
            System.out.println(detail == null ? line : line.append(": ").append(detail));
        }
    }
}
