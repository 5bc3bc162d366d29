package report;

import host.Finder;

public class Report {
    public static Class<?> start() throws Exception {
        return Class.forName("host.Log");
    }

    public static Class<?> draw() throws Exception {
        return Finder.find("report.Chart");
    }
}
