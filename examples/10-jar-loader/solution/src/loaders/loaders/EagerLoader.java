package loaders;

import java.io.IOException;
import java.util.Collections;
import java.util.jar.JarEntry;

public class EagerLoader extends JarLoader {
    public EagerLoader(ClassLoader parent, String file)
            throws IOException, ClassNotFoundException {
        super(parent, file);
        for (JarEntry entry : Collections.list(jar.entries())) {
            String path = entry.getName();
            if (path.startsWith("river/")
                    && path.endsWith(".class")) {
                int dot = path.lastIndexOf('.');
                String name = path.substring(0, dot);
                loadClass(name.replace('/', '.'));
            }
        }
    }
}
