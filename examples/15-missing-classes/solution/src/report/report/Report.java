package report;

import pdf.Printer;

public class Report {
    static String plain() {
        return "sales as plain text";
    }

    /** PDF is optional. */
    static String best() {
        try {
            return Printer.print("sales");
        } catch (NoClassDefFoundError e) {
            return plain();
        }
    }
}
