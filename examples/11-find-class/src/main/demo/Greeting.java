package demo;

public class Greeting {
    public static String text() {
        return "the original greeting";
    }
}
