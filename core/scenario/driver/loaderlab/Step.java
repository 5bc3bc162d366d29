package loaderlab;

/** One step of the plan. What it does not use is empty. */
final class Step {
    final String action;
    final String loader;
    final String className;
    /** A method, field, resource or file. */
    final String member;
    final String value;
    final String as;
    /** A second loader or file. */
    final String other;
    final boolean initialize;
    final String[] args;

    Step(Plan plan) {
        action = plan.word();
        loader = plan.word();
        className = plan.word();
        member = plan.word();
        value = plan.word();
        as = plan.word();
        other = plan.word();
        initialize = plan.word().equals("true");
        args = plan.list();
    }
}
