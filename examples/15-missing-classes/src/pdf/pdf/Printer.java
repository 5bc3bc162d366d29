package pdf;

public class Printer {
    public static String print(String title) {
        return title + " as PDF";
    }
}
