package pets;

public class Dog extends Animal {
}
