package shop;

public class Shop {
    static final ThreadLocal<Visit> VISIT = new ThreadLocal<>();

    static String start() {
        return Page.title();
    }

    static String serve(String user) {
        VISIT.set(new Visit(user));
        return Page.greeting();
    }
}
