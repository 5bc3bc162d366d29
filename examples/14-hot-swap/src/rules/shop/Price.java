package shop;

public class Price {
    public static int amount() {
        return 100;
    }
}
