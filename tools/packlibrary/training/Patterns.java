import java.util.Arrays;
import java.util.regex.*;

/** Regular expressions. */
public class Patterns {
    public static void main(String[] args) {
        Matcher matcher = Pattern.compile("^(\\w+)@([0-9a-f]{2,8}|none)\\b.*?[^x]?$").matcher("name@1f and more");
        System.out.println(matcher.matches() ? matcher.group(1) : "");
        System.out.println(Arrays.toString("a, b".split(",\\s*")) + "a.b".replaceAll("[.$]", "/"));
    }
}
