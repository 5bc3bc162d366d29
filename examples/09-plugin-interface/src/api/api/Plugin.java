package api;

public interface Plugin {
    String greet();
}
