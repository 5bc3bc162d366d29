package report;

public class Chart {
}
