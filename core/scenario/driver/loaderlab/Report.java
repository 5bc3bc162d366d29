package loaderlab;

/** Says what the driver does. Loaderlab's VM watches calls to these methods and makes trace events from their arguments. */
public final class Report {
    /** Set only in an exported scenario. */
    static Printer printer;

    private Report() {}

    public static void started(int step) {
        if (printer != null) {
            printer.started(step);
        }
    }

    public static void succeeded(int step, String text) {
        if (printer != null) {
            printer.succeeded(text);
        }
    }

    /** Step 0 is the creation of the loaders. The message may be null. */
    public static void failed(int step, String errorClass, String message) {
        if (printer != null) {
            printer.failed(errorClass, message);
        }
    }

    /** The next loader of this class has this name in the scenario, whatever it calls itself. */
    public static void creating(String name, String loaderClass) {}

    /** A loader has looked for a class in a file of its table. */
    public static void searched(String className, String url, boolean found) {}

    /** Until the step ends, the driver acts for this class. */
    public static void resolving(Class<?> user) {}

    /** A loader that was dropped has survived collection. */
    public static void retained(ClassLoader loader) {}
}
