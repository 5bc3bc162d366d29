package kennel;

import pets.Animal;
import pets.Dog;

public class Kennel {
    static {
        System.out.println("The kennel is open");
    }

    static Animal adopt() {
        return new Dog();
    }
}
