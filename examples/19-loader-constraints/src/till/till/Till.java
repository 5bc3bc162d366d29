package till;

import money.Money;

public class Till {
    public static String take(Money money) {
        System.out.println("The till opens");
        return "took " + money.pence + "p";
    }
}
