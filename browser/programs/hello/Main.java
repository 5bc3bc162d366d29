package hello;

public class Main {
    public static void main(String[] args) {
        System.out.println(Words.greeting() + ", " + (args.length > 0 ? String.join("|", args) : "world"));
    }
}
