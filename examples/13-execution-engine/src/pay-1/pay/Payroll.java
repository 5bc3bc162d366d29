package pay;

import engine.Task;

public class Payroll implements Task {
    public String run() {
        return "weekly pay";
    }
}
