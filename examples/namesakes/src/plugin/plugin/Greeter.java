package plugin;

import api.Plugin;

// Both alpha and beta have this class file, and their
// parent does not, so each defines a class from it.
public class Greeter implements Plugin {
    @Override
    public void greet() {
        System.out.println("Hello from a plugin!");
    }
}
