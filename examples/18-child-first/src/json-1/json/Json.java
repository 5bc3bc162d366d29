package json;

public class Json {
    public static String version() {
        return "JSON 1";
    }
}
