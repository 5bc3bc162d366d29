import java.util.List;
import java.util.function.*;

/** The library code behind Java's own syntax, and the errors that the VM throws. */
public class Language {
    enum Colour { RED, GREEN }

    record Point(int x, String label) {}

    public static void main(String[] args) {
        Supplier<Point> make = () -> new Point(args.length, "origin");
        Function<Point, String> label = Point::label;
        Consumer<Object> print = System.out::println;
        BiFunction<Integer, String, Point> construct = Point::new;
        print.accept("a " + label.apply(make.get()) + 1L + ' ' + 2.5 * args.length + args.length + (args.length > 0));
        for (Object value : List.of(construct.apply(1, "x"), Colour.valueOf("RED"), 1.5f)) {
            print.accept(switch (value) {
                case Point point -> point + " " + point.hashCode() + point.equals(value);
                case Colour colour -> colour.name();
                default -> value;
            });
        }
        Object text = "text";
        for (Runnable fault : List.<Runnable>of(
                () -> print.accept((Integer) text),
                () -> print.accept(args[0]),
                () -> print.accept(1 / args.length),
                () -> print.accept(System.getProperty("absent").length()),
                () -> Integer.parseInt("x"))) {
            try {
                fault.run();
            } catch (RuntimeException e) {
                e.printStackTrace();
            }
        }
    }
}
