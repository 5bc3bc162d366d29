package loaderlab;

import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;

/**
 * Builds a scenario's loaders and performs its steps.
 *
 * <p>The user waits for the driver to start, so it avoids lambdas, regular expressions, formatting and
 * string concatenation by invokedynamic, each of which loads a large part of the library. What few
 * scenarios need is in classes of its own.
 */
public final class Driver {
    /** A cleaner or finalizer may have to run before a loader is free. */
    private static final int COLLECTIONS = 3;

    // Static, so that the path to a loader which the scenario itself still holds has a root with a name.
    private static Loaders loaders;
    private static Values values;
    /** Whether a step has set the context loader, after which the driver leaves it alone. */
    private static boolean contextIsSet;

    private Driver() {}

    public static void main(String[] args) throws IOException {
        Plan plan = new Plan(args);
        Map<String, String> served = plan.table();
        if (!served.isEmpty()) {
            WebServer.start(served);
        }
        values = new Values();
        loaders = new Loaders(plan);
        loaders.createAll();
        int steps = plan.count();
        for (int number = 1; number <= steps; number++) {
            run(number, new Step(plan));
        }
    }

    private static void run(int number, Step step) {
        Report.started(number);
        try {
            Report.succeeded(number, perform(step));
        } catch (Throwable e) {
            values.forget(step.as, "the step that makes it failed");
            fail(number, unwrap(e));
        } finally {
            if (!contextIsSet) {
                Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
            }
        }
    }

    static Throwable unwrap(Throwable error) {
        return error instanceof InvocationTargetException ? error.getCause() : error;
    }

    static void fail(int number, Throwable error) {
        StackTraces.print(error);
        Report.failed(number, error.getClass().getName(), error.getMessage());
    }

    /** Returns the text of the step's outcome. */
    private static String perform(Step step) throws IOException, InterruptedException, ReflectiveOperationException {
        switch (step.action) {
            case "replace":
                Trees.replace(new File(step.member), new File(step.other));
                return "replaced";
            case "recreate":
                return "loader ".concat(loaders.recreate(step.loader));
            case "drop":
                return drop(step.loader);
            case "context":
                Thread.currentThread().setContextClassLoader(loaders.get(step.loader));
                contextIsSet = true;
                return "loader ".concat(loaders.nameOf(loaders.get(step.loader)));
            default:
                ClassLoader loader = step.loader.isEmpty() ? values.loaderOf(step.value) : loaders.get(step.loader);
                if (!contextIsSet) {
                    Thread.currentThread().setContextClassLoader(loader);
                }
                return performIn(loader, step);
        }
    }

    private static String performIn(ClassLoader loader, Step step) throws IOException, ReflectiveOperationException {
        if (step.action.equals("load") && loader != null) {
            return loaders.describe(loader.loadClass(step.className));
        }
        if (step.action.equals("resolve")) {
            return loaders.describe(new Reference(Class.forName(step.className, false, loader), step.args).resolve());
        }
        Object subject = step.value.isEmpty() ? null : values.get(step.value);
        Object[] args = arguments(step);
        boolean initialize = step.action.equals("forName") && step.initialize;
        Class<?> type = step.className.isEmpty() ? null : Class.forName(step.className, initialize, loader);
        switch (step.action) {
            case "load":
            case "forName":
                values.keep(step.as, type, loader);
                return loaders.describe(type);
            case "new":
                values.keep(step.as, Calls.construct(type, args), loader);
                return loaders.describe(type);
            case "cast":
                Cast.check(subject, type);
                values.keep(step.as, subject, loader);
                return loaders.describe(type);
            case "call":
                if (type == null && subject == null) {
                    throw new NullPointerException(step.value.concat(" is null"));
                }
                return result(step, Calls.call(type == null ? subject.getClass() : type, subject, step.member, args), loader);
            case "main":
                MainMethod.run(type, args);
                return Results.RETURNED;
            case "read":
                return result(step, Calls.read(type, step.member), loader);
            case "serialize":
                return result(step, Serialization.copy(subject, loader), loader);
            case "compare":
                return Lookups.compare(type, Class.forName(step.className, false, loaders.get(step.other)), loaders);
            case "resources":
                return Lookups.resources(loader, step.member);
            case "services":
                return Lookups.services(loader, type, loaders);
            default:
                throw new IllegalArgumentException(step.action);
        }
    }

    private static String result(Step step, Object result, ClassLoader loader) {
        values.keep(step.as, result == Calls.NOTHING ? null : result, loader);
        return Results.describe(result, loaders);
    }

    private static Object[] arguments(Step step) {
        Object[] args = new Object[step.args.length];
        for (int i = 0; i < args.length; i++) {
            String text = step.args[i].substring(1);
            args[i] = step.args[i].charAt(0) == '$' ? values.get(text) : text;
        }
        return args;
    }

    /** No frame of the driver's may hold the loader while the collector runs. */
    private static String drop(String name) throws InterruptedException {
        WeakReference<ClassLoader> dropped = loaders.drop(name);
        values.forgetAllOf(dropped);
        for (int round = 0; round < COLLECTIONS; round++) {
            System.gc();
            if (dropped.get() == null) {
                return "unloaded";
            }
            Thread.sleep(10);
        }
        Report.retained(dropped.get());
        return "still loaded";
    }
}
