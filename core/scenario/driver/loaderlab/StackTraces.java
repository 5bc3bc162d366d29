package loaderlab;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Prints a step's error as if the step were the whole program. */
final class StackTraces {
    private StackTraces() {}

    static void print(Throwable error) {
        trim(error, new IdentityHashMap<Throwable, Throwable>());
        error.printStackTrace();
    }

    private static void trim(Throwable error, Map<Throwable, Throwable> seen) {
        if (error == null || seen.put(error, error) != null) {
            return;
        }
        List<StackTraceElement> kept = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            String name = frame.getClassName();
            if (!name.startsWith("loaderlab.") && !name.contains(OneMethod.MARK)) {
                kept.add(frame);
                continue;
            }
            // The reflection that the driver called is the driver's too. The program's own stays.
            while (!kept.isEmpty() && isReflection(kept.get(kept.size() - 1).getClassName())) {
                kept.remove(kept.size() - 1);
            }
        }
        error.setStackTrace(kept.toArray(new StackTraceElement[0]));
        trim(error.getCause(), seen);
        for (Throwable suppressed : error.getSuppressed()) {
            trim(suppressed, seen);
        }
    }

    private static boolean isReflection(String name) {
        return name.startsWith("java.lang.reflect.") || name.startsWith("jdk.internal.reflect.")
                || name.startsWith("java.lang.invoke.") || name.equals("jdk.internal.misc.Unsafe")
                || name.startsWith("sun.reflect.") || name.equals("sun.misc.Unsafe") || name.equals("java.lang.Class");
    }
}
