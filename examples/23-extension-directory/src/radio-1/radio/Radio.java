package radio;

public class Radio {
    public static String version() {
        return "version 1";
    }

    public static String tune() {
        return new Antenna().receive();
    }
}
