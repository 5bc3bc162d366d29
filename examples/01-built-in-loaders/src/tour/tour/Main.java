package tour;

public class Main {
    public static void main(String[] args) {
        show(Main.class);
        show(java.sql.Date.class);
        show(String.class);

        ClassLoader app = ClassLoader.getSystemClassLoader();
        ClassLoader up = app.getParent();
        System.out.println("parent: " + name(up));
        System.out.println("its parent: " + up.getParent());

        Class<?> base = app.getClass().getSuperclass();
        System.out.println("superclass: " + base.getName());
    }

    static Class<?> askNull() throws ClassNotFoundException {
        return Class.forName("tour.Main", false, null);
    }

    static void show(Class<?> type) {
        String loader = name(type.getClassLoader());
        System.out.println(type.getName() + ": " + loader);
    }

    static String name(ClassLoader loader) {
        return loader == null ? "null"
                : loader.getClass().getSimpleName();
    }
}
