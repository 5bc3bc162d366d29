package demo;

public class Extra {
}
