package mine;

public class Object {
}
