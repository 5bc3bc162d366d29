package radio;

public class Antenna {
    public String receive() {
        return "music";
    }
}
