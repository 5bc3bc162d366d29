package loaderlab;

/** One step of the plan. What it does not use is empty. */
final class Step {
    final String action;
    final String loader;
    final String className;
    final String method;
    final String value;
    final String as;
    final String[] args;

    Step(Plan plan) {
        action = plan.word();
        loader = plan.word();
        className = plan.word();
        method = plan.word();
        value = plan.word();
        as = plan.word();
        args = plan.list();
    }
}
