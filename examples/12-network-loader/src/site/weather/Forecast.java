package weather;

public class Forecast {
    public static String today() {
        return "Today: " + Sky.look();
    }
}
