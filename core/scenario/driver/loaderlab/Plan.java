package loaderlab;

import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the driver's arguments in order. plan.go writes them, and gives their grammar. */
final class Plan {
    private final String[] words;
    private int next;

    Plan(String[] words) {
        this.words = words;
    }

    String word() {
        return words[next++];
    }

    int count() {
        return Integer.parseInt(word());
    }

    String[] list() {
        String[] items = new String[count()];
        for (int i = 0; i < items.length; i++) {
            items[i] = word();
        }
        return items;
    }

    Map<String, String> table() {
        Map<String, String> table = new LinkedHashMap<>();
        for (int left = count(); left > 0; left -= 2) {
            table.put(word(), word());
        }
        return table;
    }
}
