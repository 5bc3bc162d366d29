package loaderlab;

/** One item of a policy: the parent or the loader's own path, for some names. */
final class Place {
    final boolean isParent;
    private final String[] only;
    private final String[] except;

    Place(Plan plan) {
        isParent = plan.word().equals("parent");
        only = plan.list();
        except = plan.list();
    }

    boolean covers(String className) {
        return (only.length == 0 || startsWithAny(className, only)) && !startsWithAny(className, except);
    }

    private static boolean startsWithAny(String name, String[] prefixes) {
        for (String prefix : prefixes) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
