package pay;

import engine.Task;

public class Payroll implements Task {
    private int bonus = 50;

    public String run() {
        return "monthly pay and a bonus of " + bonus;
    }
}
