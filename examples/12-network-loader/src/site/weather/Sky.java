package weather;

class Sky {
    static String look() {
        return "light rain";
    }
}
