package report;

public class Paper {
    static final int WIDTH = Integer.parseInt("A4");
}
