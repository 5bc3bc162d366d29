package report;

import java.sql.Date;

public class Report {
    public static String day() {
        return Date.valueOf("2014-03-18").toString();
    }
}
