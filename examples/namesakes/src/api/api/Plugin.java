package api;

// Only app has this interface, so every loader
// below it shares the one class.
public interface Plugin {
    void greet();
}
