package loaderlab;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * Creates a loader of the user's own class. The first parameter of type ClassLoader gets the parent, one of type URL[]
 * gets the path, and the others get the arguments.
 */
final class CustomLoaders {
    private CustomLoaders() {}

    static ClassLoader create(Recipe recipe, ClassLoader from, ClassLoader parent, Object[] values)
            throws IOException, ReflectiveOperationException {
        Class<?> type = Class.forName(recipe.className, true, from);
        if (!ClassLoader.class.isAssignableFrom(type)) {
            throw new ClassCastException(type.getName().concat(" does not extend ClassLoader"));
        }
        Constructor<?> constructor = choose(type, recipe, values);
        Iterator<Object> given = Arrays.asList(Arguments.convert(values, forArguments(constructor))).iterator();
        List<Object> args = new ArrayList<>();
        List<Class<?>> parameters = Arrays.asList(constructor.getParameterTypes());
        for (Class<?> parameter : parameters) {
            boolean isParent = args.size() == parameters.indexOf(ClassLoader.class);
            args.add(isParent ? parent : parameter == URL[].class ? recipe.urls() : given.next());
        }
        constructor.setAccessible(true);
        Report.creating(recipe.name, type.getName());
        return (ClassLoader) constructor.newInstance(args.toArray());
    }

    private static Constructor<?> choose(Class<?> type, Recipe recipe, Object[] values) throws NoSuchMethodException {
        boolean needsParent = !recipe.parent.equals("app");
        boolean needsPath = recipe.path.length > 0;
        Constructor<?> best = null;
        for (Constructor<?> candidate : type.getDeclaredConstructors()) {
            if (forArguments(candidate).length == recipe.args.length && (!needsParent || takes(candidate, ClassLoader.class))
                    && (!needsPath || takes(candidate, URL[].class)) && (best == null || isBetter(candidate, best, values))) {
                best = candidate;
            }
        }
        if (best == null) {
            throw new NoSuchMethodException(new StringBuilder(type.getName()).append(" has no constructor that takes ")
                    .append(needsParent ? "a ClassLoader for the parent and " : "").append(needsPath ? "a URL[] for the path and " : "")
                    .append(recipe.args.length).append(recipe.args.length == 1 ? " argument" : " arguments").toString());
        }
        return best;
    }

    /** The JVM's order of constructors plays no part. */
    private static boolean isBetter(Constructor<?> one, Constructor<?> other, Object[] args) {
        if (!Arrays.equals(forArguments(one), forArguments(other))) {
            return Arguments.fitBetter(args, forArguments(one), forArguments(other));
        }
        if (takes(one, ClassLoader.class) != takes(other, ClassLoader.class)) {
            return takes(one, ClassLoader.class);
        }
        return one.toString().compareTo(other.toString()) < 0;
    }

    private static boolean takes(Constructor<?> constructor, Class<?> type) {
        return Arrays.asList(constructor.getParameterTypes()).contains(type);
    }

    private static Class<?>[] forArguments(Constructor<?> constructor) {
        List<Class<?>> types = new ArrayList<>(Arrays.asList(constructor.getParameterTypes()));
        types.remove(ClassLoader.class);
        types.removeAll(Arrays.asList(URL[].class));
        return types.toArray(new Class<?>[0]);
    }
}
