package orders;

import ids.Counter;

public class Order {
    public static String create() {
        return "order " + Counter.INSTANCE.next();
    }
}
