/** Prints a system property, and then its standard input. */
public class Echo {
    public static void main(String[] args) throws Exception {
        System.out.println(System.getProperty("greeting"));
        System.in.transferTo(System.out);
        System.out.flush();
    }
}
