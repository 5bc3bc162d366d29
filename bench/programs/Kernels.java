import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** CPU kernels. Each prints a checksum, so that two JVMs can be seen to do the same work. */
public class Kernels {
    public static void main(String[] args) {
        System.out.println(switch (args[0]) {
            case "calls" -> calls();
            case "arrays" -> arrays();
            case "allocation" -> allocation();
            case "strings" -> strings();
            case "maps" -> maps();
            case "long" -> longs();
            case "double" -> doubles();
            case "exceptions" -> exceptions();
            default -> throw new IllegalArgumentException(args[0]);
        });
    }

    interface Shape {
        int area(int scale);
    }

    record Square(int side) implements Shape {
        public int area(int scale) { return side * side * scale; }
    }

    record Strip(int length) implements Shape {
        public int area(int scale) { return length * scale; }
    }

    record Dot() implements Shape {
        public int area(int scale) { return scale; }
    }

    static int fib(int n) {
        return n < 2 ? n : fib(n - 1) + fib(n - 2);
    }

    static long calls() {
        Shape[] shapes = {new Square(3), new Strip(4), new Dot(), new Square(5)};
        long sum = fib(32);
        for (int i = 0; i < 5_000_000; i++) {
            sum += shapes[i & 3].area(i);
        }
        return sum;
    }

    static long arrays() {
        long sum = 0;
        for (int round = 0; round < 8; round++) {
            boolean[] composite = new boolean[1_000_000];
            for (int n = 2; n < composite.length; n++) {
                if (composite[n]) continue;
                sum += n;
                for (int multiple = 2 * n; multiple < composite.length; multiple += n) {
                    composite[multiple] = true;
                }
            }
        }
        int[] values = new int[200_000];
        for (int i = 0; i < values.length; i++) {
            values[i] = i * 0x9E3779B1;
        }
        java.util.Arrays.sort(values);
        return sum + values[1000];
    }

    record Tree(Tree left, Tree right) {
        static Tree of(int depth) { return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1)); }

        int size() { return left == null ? 1 : 1 + left.size() + right.size(); }
    }

    static long allocation() {
        Tree kept = Tree.of(16);
        long sum = 0;
        for (int i = 0; i < 1500; i++) {
            sum += Tree.of(10).size() + new int[i].length;
        }
        return sum + kept.size();
    }

    static long strings() {
        long sum = 0;
        for (int i = 0; i < 60_000; i++) {
            String name = new StringBuilder("org.example.module").append(i % 97).append(".Type").append(i).toString();
            String path = name.replace('.', '/') + ".class";
            sum += path.hashCode() + path.indexOf("Type") + path.substring(path.lastIndexOf('/')).toUpperCase().length();
            sum += name.split("\\.").length + (name.equals(path) ? 1 : name.compareTo(path));
        }
        return sum;
    }

    static long maps() {
        Map<Integer, Integer> counts = new HashMap<>();
        for (int i = 0; i < 600_000; i++) {
            counts.merge(i * 31 % 50_021, 1, Integer::sum);
        }
        Map<String, List<Integer>> groups = new TreeMap<>();
        counts.forEach((key, count) -> groups.computeIfAbsent("k" + key % 5000, absent -> new ArrayList<>()).add(count));
        long sum = 0;
        for (Map.Entry<String, List<Integer>> group : groups.entrySet()) {
            sum = sum * 31 + group.getKey().length() + group.getValue().size();
        }
        return sum;
    }

    static long longs() {
        long state = 88172645463325252L, sum = 0;
        for (int i = 0; i < 12_000_000; i++) {
            state ^= state << 13;
            state ^= state >>> 7;
            state ^= state << 17;
            sum += state % 1_000_003 * i;
        }
        return sum;
    }

    static long doubles() {
        double total = 0;
        for (double y = -1; y < 1; y += 0.005) {
            for (double x = -2; x < 1; x += 0.005) {
                double a = 0, b = 0;
                for (int step = 0; step < 100 && a * a + b * b < 4; step++) {
                    double next = a * a - b * b + x;
                    b = 2 * a * b + y;
                    a = next;
                }
                total += Math.sqrt(a * a + b * b);
            }
        }
        return Double.doubleToLongBits(total);
    }

    static int descend(int depth, int[] values, int at) {
        if (depth > 0) return descend(depth - 1, values, at) + 1;
        if (at % 3 == 0) throw new IllegalStateException("a third");
        return values[at % 3];
    }

    static long exceptions() {
        long sum = 0;
        int[] values = {1, 2};
        for (int i = 0; i < 200_000; i++) {
            try {
                sum += descend(i & 7, values, i);
            } catch (IllegalStateException | ArrayIndexOutOfBoundsException e) {
                sum += e instanceof IllegalStateException ? 1 : 2;
            } finally {
                sum++;
            }
        }
        return sum;
    }
}
