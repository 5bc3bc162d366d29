package loaderlab;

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
}
