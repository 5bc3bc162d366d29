package pages;

public class Footer {
    public static String text() {
        return "footer, version 2";
    }
}
