package pets;

public class Dog {
}
