package mine;

public class Main {
    public static void main(String[] args) {
        // In this package, Object means mine.Object.
        Class<?> type = Object.class;
        System.out.println(
            type + " extends " + type.getSuperclass());

        java.lang.Object text = "some text";
        Object own = (Object) text;
    }
}
