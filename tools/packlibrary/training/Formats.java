/** String.format, with the locale data behind it. */
public class Formats {
    public static void main(String[] args) {
        System.out.printf("%-8s %3d %08x %b%n", "text", 12, 255, true);
        System.out.println(String.format("%,.2f", 1234.5));
    }
}
