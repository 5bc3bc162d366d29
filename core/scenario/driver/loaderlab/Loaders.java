package loaderlab;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** A scenario's loaders by name, the JDK's own included. Bootstrap is null. */
final class Loaders {
    private final Map<String, Recipe> recipes = new LinkedHashMap<>();
    /** The only place where the driver holds a loader strongly. */
    private final Map<String, ClassLoader> byName = new HashMap<>();
    /** Why a name is not in byName. */
    private final Map<String, String> absences = new HashMap<>();
    /** Every loader so far, under its name in the trace: "a", then "a#2" once it is recreated. */
    private final Map<String, WeakReference<ClassLoader>> everMade = new LinkedHashMap<>();

    Loaders(Plan plan) {
        ClassLoader app = ClassLoader.getSystemClassLoader();
        for (int left = plan.count(); left > 0; left--) {
            Recipe recipe = new Recipe(plan);
            recipes.put(recipe.name, recipe);
            if (recipe.kind.equals("system")) {
                app = app.getClass().getClassLoader();
            }
        }
        byName.put("bootstrap", null);
        add("platform", Jdk.PLATFORM_TITLE, Jdk.platformLoader());
        add("app", "app", app);
    }

    /** Creates every loader that can be created. The others fail as step 0. */
    void createAll() {
        for (Recipe recipe : recipes.values()) {
            try {
                if (!recipe.kind.equals("listed")) {
                    wireAll(); // its creation may ask other loaders for classes
                }
                create(recipe);
            } catch (Throwable e) {
                Driver.fail(0, giveUp(recipe, e));
            }
        }
        wireAll();
        for (Recipe recipe : recipes.values()) {
            try {
                defineEagerly(recipe);
            } catch (Throwable e) {
                Driver.fail(0, giveUp(recipe, e));
            }
        }
    }

    /** Returns the new loader's name in the trace. */
    String recreate(String name) {
        Recipe recipe = recipes.get(name);
        try {
            create(recipe);
            wire(byName.get(name));
            defineEagerly(recipe);
        } catch (Throwable e) {
            throw giveUp(recipe, e);
        }
        return newest(recipe);
    }

    private void create(Recipe recipe) throws IOException, ReflectiveOperationException {
        ClassLoader parent = get(recipe.parent);
        ClassLoader loader;
        if (recipe.kind.equals("listed")) {
            loader = new PolicyLoader(recipe, parent);
        } else if (recipe.kind.equals("layer")) {
            loader = Jdk.newLayer(recipe, parent);
        } else if (recipe.kind.equals("custom")) {
            loader = CustomLoaders.create(recipe, get(recipe.from), parent, arguments(recipe));
        } else {
            loader = ClassLoader.getSystemClassLoader();
        }
        recipe.made++;
        add(recipe.name, newest(recipe), loader);
    }

    private Object[] arguments(Recipe recipe) {
        Object[] args = new Object[recipe.args.length];
        for (int i = 0; i < args.length; i++) {
            String text = recipe.args[i].substring(1);
            args[i] = recipe.args[i].startsWith("$") ? get(text) : text;
        }
        return args;
    }

    private void add(String name, String nameInTrace, ClassLoader loader) {
        byName.put(name, loader);
        everMade.put(nameInTrace, new WeakReference<>(loader));
    }

    private static String newest(Recipe recipe) {
        return recipe.made < 2 ? recipe.name : recipe.name.concat("#").concat(Integer.toString(recipe.made));
    }

    private void wireAll() {
        for (ClassLoader loader : byName.values()) {
            wire(loader);
        }
    }

    private void wire(ClassLoader loader) {
        if (loader instanceof PolicyLoader) {
            ((PolicyLoader) loader).wire(byName);
        }
    }

    private void defineEagerly(Recipe recipe) throws IOException, ClassNotFoundException {
        if (recipe.eager.length > 0 && byName.containsKey(recipe.name)) {
            for (String name : EagerClasses.of(recipe)) {
                ((PolicyLoader) get(recipe.name)).defineNow(name);
            }
        }
    }

    private IllegalStateException giveUp(Recipe recipe, Throwable error) {
        Throwable cause = Driver.unwrap(error);
        String why = recipe.name.concat(" could not be created");
        byName.remove(recipe.name);
        absences.put(recipe.name, why);
        return new IllegalStateException(why.concat(": ").concat(cause.toString()), cause);
    }

    /** Lets go of a loader. The reference is empty if it has been collected already. */
    WeakReference<ClassLoader> drop(String name) {
        WeakReference<ClassLoader> dropped = everMade.get(newest(recipes.get(name)));
        if (dropped == null) {
            throw new IllegalStateException(absences.get(name));
        }
        byName.remove(name);
        absences.put(name, name.concat(" has been dropped"));
        return dropped;
    }

    ClassLoader get(String name) {
        if (!byName.containsKey(name)) {
            throw new IllegalStateException(absences.get(name));
        }
        return byName.get(name);
    }

    String nameOf(ClassLoader loader) {
        if (loader == null) {
            return "bootstrap";
        }
        for (Map.Entry<String, WeakReference<ClassLoader>> entry : everMade.entrySet()) {
            if (entry.getValue().get() == loader) {
                return entry.getKey();
            }
        }
        return loader.getClass().getName();
    }

    String describe(Class<?> type) {
        return type.getTypeName().concat(", defined by ").concat(nameOf(type.getClassLoader()));
    }
}
