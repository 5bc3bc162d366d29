package desert;

public class Camel {
    static {
        System.out.println("Camel is initialised");
    }
}
