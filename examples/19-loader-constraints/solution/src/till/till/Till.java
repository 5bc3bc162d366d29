package till;

public class Till {
    public static String take(int pence) {
        System.out.println("The till opens");
        return "took " + pence + "p";
    }
}
