package river;

public class Otter extends zoo.Animal {
    static {
        System.out.println("Otter is initialised");
    }
}
