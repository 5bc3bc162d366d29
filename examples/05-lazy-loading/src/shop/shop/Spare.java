package shop;

public class Spare {
    static {
        System.out.println("Spare is initialised");
    }
}
