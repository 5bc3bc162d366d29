package pay;

import engine.Task;

public class Payroll implements Task {
    private static final long serialVersionUID =
            -3376558494676029131L;

    private int bonus = 50;

    public String run() {
        return "monthly pay and a bonus of " + bonus;
    }
}
