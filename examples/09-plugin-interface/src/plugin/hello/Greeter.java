package hello;

import api.Plugin;

public class Greeter implements Plugin {
    @Override
    public String greet() {
        return "Hello from a plugin";
    }
}
