package radio;

public class Radio {
    public static String version() {
        return "version 2";
    }

    public static String tune() {
        return new Antenna().receive();
    }
}
