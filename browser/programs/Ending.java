/** Ends as its argument says. With none, it needs java.lang to be open to it. */
public class Ending {
    public static void main(String[] args) throws Exception {
        System.out.println(System.getProperty("java.class.path"));
        switch (args.length > 0 ? args[0] : "open") {
            case "open" -> String.class.getDeclaredField("value").setAccessible(true);
            case "exit" -> System.exit(3);
            case "throw" -> throw new IllegalStateException("thrown", new Exception("its cause"));
            case "deadlock" -> {
                Thread main = Thread.currentThread();
                Thread other = new Thread(() -> {
                    try {
                        main.join();
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                }, "other");
                other.start();
                other.join();
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
