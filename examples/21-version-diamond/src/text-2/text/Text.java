package text;

public class Text {
    public static String quote(String words) {
        return "'" + words + "'";
    }
}
