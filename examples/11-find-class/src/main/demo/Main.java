package demo;

public class Main {
    public static void main(String[] args) {
        show("system", ClassLoader.getSystemClassLoader());
        show("Main", Main.class.getClassLoader());
    }

    static void show(String label, ClassLoader loader) {
        String type = loader.getClass().getSimpleName();
        System.out.println(label + " loader: " + type);
    }
}
