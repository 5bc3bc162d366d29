import java.util.ArrayList;
import java.util.List;

/** Uses up what its argument names. */
public class Runaway extends ClassLoader {
    Runaway(ClassLoader parent) {
        super(parent);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "heap" -> {
                List<long[]> kept = new ArrayList<>();
                while (true) kept.add(new long[1 << 17]);
            }
            case "stack" -> main(args);
            case "loading" -> new Runaway(null).loadClass("Again");
            case "threads" -> {
                while (true) {
                    Thread sleeper = new Thread(Runaway::sleep);
                    sleeper.setDaemon(true);
                    sleeper.start();
                }
            }
            case "trace" -> {
                ClassLoader loader = Runaway.class.getClassLoader();
                for (int i = 0; i < 400_000; i++) loader.loadClass("Runaway");
                Class.forName("Missing");
            }
            case "halt" -> {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
                System.out.print("halting");
                Runtime.getRuntime().halt(7);
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return Class.forName(name, false, new Runaway(null));
    }

    static void sleep() {
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
