package shop;

public class Driver {
    static {
        System.out.println("Driver is initialised");
    }
}
