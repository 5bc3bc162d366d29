package loaderlab;

/** One item of a policy: the parent, the loader's own path or another loader, for some names. */
final class Place {
    final boolean isParent;
    final boolean isPath;
    /** Empty unless the place is another loader. */
    final String loader;
    private final String[] only;
    private final String[] except;

    Place(Plan plan) {
        String source = plan.word();
        isParent = source.equals("parent");
        isPath = source.equals("path");
        loader = plan.word();
        only = plan.list();
        except = plan.list();
    }

    boolean covers(String resource) {
        return (only.length == 0 || isWithin(only, resource)) && !isWithin(except, resource);
    }

    static String fileOf(String className) {
        return className.replace('.', '/').concat(".class");
    }

    /** Reports whether a resource lies in one of some packages, or is the file of one of some classes or of one nested in it. */
    static boolean isWithin(String[] scopes, String resource) {
        for (String scope : scopes) {
            if (resource.startsWith(scope.replace('.', '/'))) {
                String rest = resource.substring(scope.length());
                if (rest.startsWith("/") || rest.startsWith("$") || rest.equals(".class")) {
                    return true;
                }
            }
        }
        return false;
    }
}
