package kennel;

import pets.Dog;

public class Kennel {
    static {
        System.out.println("The kennel is open");
    }

    static Dog adopt() {
        return new Dog();
    }
}
