package invoices;

import ids.Counter;

public class Invoice {
    public static String create() {
        return "invoice " + Counter.INSTANCE.next();
    }
}
