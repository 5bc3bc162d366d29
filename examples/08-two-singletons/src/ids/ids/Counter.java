package ids;

public final class Counter {
    public static final Counter INSTANCE = new Counter();

    private int last;

    private Counter() {
        System.out.println("a Counter is created");
    }

    public synchronized int next() {
        return ++last;
    }
}
