package client;

import greet.api.Greeter;
import greet.impl.Hello;
import java.util.ServiceLoader;

public class Client {
    static String direct() {
        return new Hello().greet("Ada");
    }

    static String asService() {
        for (Greeter g : ServiceLoader.load(Greeter.class)) {
            return g.greet("Ada");
        }
        return "no provider";
    }
}
