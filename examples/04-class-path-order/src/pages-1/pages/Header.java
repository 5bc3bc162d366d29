package pages;

public class Header {
    public static String text() {
        return "header, version 1";
    }
}
