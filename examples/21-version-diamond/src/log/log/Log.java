package log;

public class Log {
    public static void info(String message) {
        System.out.println(message);
    }
}
