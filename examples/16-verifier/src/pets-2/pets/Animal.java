package pets;

public class Animal {
}
