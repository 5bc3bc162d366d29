package shop;

public class Report {
    static {
        System.out.println("Report is initialised");
    }
}
