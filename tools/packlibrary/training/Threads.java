import java.util.concurrent.*;

/** Threads, executors and an exception that nobody catches. */
public class Threads {
    public static void main(String[] args) throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        Thread failing = new Thread(() -> {
            started.countDown();
            throw new IllegalStateException("uncaught", new Error("cause"));
        });
        failing.start();
        started.await(1, TimeUnit.MINUTES);
        failing.join();
        Thread.sleep(1);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        System.out.println(pool.submit(() -> ThreadLocal.withInitial(() -> 1).get()).get());
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
        System.exit(0);
    }
}
