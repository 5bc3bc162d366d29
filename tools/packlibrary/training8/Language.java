import java.util.Arrays;
import java.util.function.*;

/** The library code behind Java 8's own syntax, and the errors that the VM throws. */
public class Language {
    enum Colour { RED, GREEN }

    public static void main(String[] args) {
        Function<String, StringBuilder> construct = StringBuilder::new;
        Consumer<Object> print = System.out::println;
        print.accept(construct.apply("a") + " " + Colour.valueOf("RED") + 1L + 2.5 * args.length + 1.5f);
        Object text = "text";
        for (Runnable fault : Arrays.<Runnable>asList(() -> print.accept((Integer) text), () -> print.accept(args[0]), () -> Integer.parseInt("x"))) {
            try {
                fault.run();
            } catch (RuntimeException e) {
                e.printStackTrace();
            }
        }
    }
}
