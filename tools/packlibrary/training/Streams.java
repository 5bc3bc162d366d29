import java.util.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

/** Collections and streams. */
public class Streams {
    public static void main(String[] args) {
        List<String> words = new LinkedList<>(Arrays.asList("b", "a", "cc"));
        words.sort(Comparator.comparing(String::length).thenComparing(Comparator.reverseOrder()));
        Map<Integer, List<String>> groups = words.stream().collect(Collectors.groupingBy(String::length));
        System.out.println(new TreeMap<>(groups) + " " + new TreeSet<>(words) + new LinkedHashMap<>(groups));
        System.out.println(words.stream().filter(w -> !w.isEmpty()).map(String::toUpperCase).sorted().distinct().collect(Collectors.joining()));
        System.out.println(Stream.of(words).flatMap(List::stream).findFirst().orElse("") + words.stream().anyMatch("a"::equals));
        System.out.println(Newer.list(IntStream.range(0, 3).boxed()) + " " + words.stream().mapToInt(String::length).sum());
        System.out.println(new AtomicReference<>(new AtomicBoolean()).getAndSet(null).compareAndSet(false, true));
    }
}
