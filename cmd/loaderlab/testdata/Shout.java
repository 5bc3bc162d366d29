/** Copies standard input to standard output in capitals, and exits with the number of its arguments. */
public class Shout {
    public static void main(String[] args) throws Exception {
        for (int c; (c = System.in.read()) >= 0; System.out.flush()) {
            System.out.write(Character.toUpperCase(c));
        }
        System.exit(args.length);
    }
}
