package greet.api;

public interface Greeter {
    String greet(String name);

    static int version() {
        return 1;
    }
}
