package money;

public class Money {
    public final int pence;

    public Money(int pence) {
        this.pence = pence;
    }
}
