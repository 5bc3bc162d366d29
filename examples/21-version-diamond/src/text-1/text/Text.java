package text;

public class Text {
    public static String upper(String words) {
        return words.toUpperCase();
    }
}
