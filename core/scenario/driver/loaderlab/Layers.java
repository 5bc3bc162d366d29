package loaderlab;

import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Creates module layers, each with one loader for all its modules. */
final class Layers {
    /** A layer lives as long as its loader, which cannot be asked for it. */
    private static final List<WeakReference<ModuleLayer>> MADE = new ArrayList<>();

    private Layers() {}

    static ClassLoader create(Recipe recipe, ClassLoader parent) {
        Path[] path = new Path[recipe.path.length];
        for (int i = 0; i < path.length; i++) {
            path[i] = Path.of(recipe.path[i]);
        }
        ModuleLayer above = layerAround(parent);
        Configuration resolved = above.configuration().resolve(ModuleFinder.of(path), ModuleFinder.of(), Arrays.asList(recipe.modules));
        if (resolved.modules().isEmpty()) {
            throw new IllegalArgumentException("none of its modules is on its path");
        }
        Report.creating(recipe.name, "jdk.internal.loader.Loader");
        ModuleLayer.Controller controller = ModuleLayer.defineModulesWithOneLoader(resolved, List.of(above), parent);
        // Steps reach any member, as they do on a class path. The program's own access does not change.
        for (Module module : controller.layer().modules()) {
            for (String name : module.getPackages()) {
                controller.addOpens(module, name, Layers.class.getModule());
            }
        }
        MADE.add(new WeakReference<>(controller.layer()));
        return loaderOf(controller.layer());
    }

    /** Returns the layer of a loader or of its nearest ancestor that has one. */
    private static ModuleLayer layerAround(ClassLoader loader) {
        for (; loader != null; loader = loader.getParent()) {
            for (WeakReference<ModuleLayer> made : MADE) {
                ModuleLayer layer = made.get();
                if (layer != null && loaderOf(layer) == loader) {
                    return layer;
                }
            }
        }
        return ModuleLayer.boot();
    }

    private static ClassLoader loaderOf(ModuleLayer layer) {
        return layer.modules().iterator().next().getClassLoader();
    }
}
