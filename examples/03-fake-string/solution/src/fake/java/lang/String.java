package fake;

public final class String {
    public int length() {
        return 42;
    }
}
