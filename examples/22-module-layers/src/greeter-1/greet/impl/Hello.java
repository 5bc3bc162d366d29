package greet.impl;

import greet.api.Greeter;

public class Hello implements Greeter {
    public String greet(String name) {
        return "Hello, " + name;
    }
}
