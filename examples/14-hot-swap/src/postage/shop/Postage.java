package shop;

public class Postage {
    public static int amount() {
        return 5;
    }
}
