public class Echo {
    public static void main(String[] args) {
        StringBuilder line = new StringBuilder(System.getProperty("java.class.path"));
        for (String arg : args) {
            line.append('|').append(arg);
        }
        System.out.println(line);
    }
}
