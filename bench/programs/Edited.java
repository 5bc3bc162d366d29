import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Fifty lines of the kind that a reader edits. */
public class Edited {
    static class Counting extends ClassLoader {
        final Map<String, Integer> asked = new TreeMap<>();

        Counting(ClassLoader parent) {
            super("counting", parent);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            asked.merge(name, 1, Integer::sum);
            Class<?> known = findLoadedClass(name);
            if (known != null) {
                return known;
            }
            return name.equals("Edited") ? findClass(name) : super.loadClass(name, resolve);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (in == null) {
                    throw new ClassNotFoundException(name);
                }
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Counting loader = new Counting(Edited.class.getClassLoader());
        List<Class<?>> classes = new ArrayList<>();
        for (String name : List.of("Edited", "java.lang.String", "Edited")) {
            classes.add(loader.loadClass(name));
        }
        System.out.println(loader.asked + " " + (classes.get(0) == Edited.class));
        System.out.println("edit 0");
    }
}
