/** Never ends: it spins, prints or makes loaders, as its argument says. */
public class Endless extends ClassLoader {
    public static void main(String[] args) throws Exception {
        System.out.println("started");
        String mode = args.length > 0 ? args[0] : "spin";
        byte[] bytes = Endless.class.getResourceAsStream("Endless.class").readAllBytes();
        byte[] shout = "!".repeat(1 << 16).getBytes();
        for (long i = 0; ; i++) {
            if (mode.equals("print")) {
                System.out.println(i);
            } else if (mode.equals("shout")) {
                System.out.write(shout);
            } else if (mode.equals("load")) {
                new Endless().defineClass("Endless", bytes, 0, bytes.length);
            }
        }
    }
}
