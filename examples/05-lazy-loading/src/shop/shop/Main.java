package shop;

public class Main {
    public static void main(String[] args) throws Exception {
        ClassLoader loader = Main.class.getClassLoader();

        loader.loadClass("shop.Driver");
        System.out.println("after loadClass");

        Class.forName("shop.Driver");
        System.out.println("after forName");

        if (args.length > 0) {
            new Report();
        }
    }
}
