package loaderlab;

import java.io.PrintStream;

/** Prints an exported scenario's steps in the words of "loaderlab run". */
final class Printer {
    /** The program may replace System.out. */
    private final PrintStream out = System.out;
    private final String[] descriptions;
    boolean anyFailed;

    Printer(String[] descriptions) {
        this.descriptions = descriptions;
    }

    void started(int step) {
        line(Integer.toString(step).concat(". "), descriptions[step - 1]);
    }

    void succeeded(String text) {
        line("   ok: ", text);
    }

    void failed(String errorClass, String message) {
        anyFailed = true;
        line("   failed: ", message == null || message.isEmpty() ? errorClass : errorClass.concat(": ").concat(message));
    }

    /** Names come from class files, so they must not steer the terminal. */
    private void line(String lead, String text) {
        StringBuilder line = new StringBuilder(lead);
        for (char c : text.toCharArray()) {
            line.append(Character.isISOControl(c) ? ' ' : c);
        }
        out.println(line);
    }
}
