/** Makes a tree of loaders that each define a class, then asks them for classes. Its arguments say how many of each. */
public class Crowd extends ClassLoader {
    Crowd(ClassLoader parent) {
        super(parent);
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Crowd.class.getResourceAsStream("Crowd.class").readAllBytes();
        Crowd[] loaders = new Crowd[Integer.parseInt(args[0])];
        for (int i = 0; i < loaders.length; i++) {
            loaders[i] = new Crowd(i < 8 ? Crowd.class.getClassLoader() : loaders[i / 8 - 1]);
            loaders[i].defineClass("Crowd", bytes, 0, bytes.length);
        }
        String[] names = {"Crowd", "java.lang.String", "java.util.List", "java.util.Map"};
        for (int i = 0, requests = Integer.parseInt(args[1]); i < requests; i++) {
            loaders[i % loaders.length].loadClass(names[i / loaders.length % names.length]);
        }
    }
}
