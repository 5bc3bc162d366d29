package words;

public class Greeting {
    public static String text() {
        return "Hello from new.jar";
    }
}
