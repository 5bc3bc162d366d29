package cafe;

import money.Money;
import till.Till;

public class Cafe {
    static String sell() {
        Money price = new Money(250);
        return Till.take(price);
    }
}
