package report;

import charts.Chart;
import mail.Mail;

public class Report {
    public static void main(String[] args) {
        Chart.draw("sales");
        Mail.send("sales");
    }
}
