package loaderlab;

import java.util.Arrays;

/** Words the result of a call. */
final class Results {
    static final String RETURNED = "returned";
    private static final int MAX_LENGTH = 200;

    private Results() {}

    static String describe(Object result, Loaders loaders) {
        if (result == Calls.NOTHING) {
            return RETURNED;
        }
        if (result == null) {
            return "null";
        }
        if (result instanceof String) {
            return "\"".concat(shorten((String) result)).concat("\"");
        }
        if (result instanceof Class) {
            return "class ".concat(loaders.describe((Class<?>) result));
        }
        if (result instanceof ClassLoader) {
            return "loader ".concat(loaders.nameOf((ClassLoader) result));
        }
        if (result.getClass().getClassLoader() != null) {
            // Its toString could load classes that the scenario never asked for.
            return loaders.describe(result.getClass());
        }
        String listed = Arrays.deepToString(new Object[] {result});
        return shorten(listed.substring(1, listed.length() - 1));
    }

    private static String shorten(String text) {
        if (text.codePointCount(0, text.length()) > MAX_LENGTH) {
            text = text.substring(0, text.offsetByCodePoints(0, MAX_LENGTH)).concat("...");
        }
        return text.replace("\r", "\\r").replace("\n", "\\n");
    }
}
