package loaderlab;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;

/**
 * Builds a scenario's loaders and performs its steps.
 *
 * <p>The user waits for the driver to start, so it avoids lambdas, regular expressions, formatting and
 * string concatenation by invokedynamic, each of which loads a large part of the library.
 */
public final class Driver {
    private final Loaders loaders;
    private final Map<String, Value> values = new HashMap<>();

    /** What a step kept, with that step's loader. */
    private static final class Value {
        final Object object;
        final ClassLoader loader;

        Value(Object object, ClassLoader loader) {
            this.object = object;
            this.loader = loader;
        }
    }

    private Driver(Loaders loaders) {
        this.loaders = loaders;
    }

    public static void main(String[] args) throws IOException {
        Plan plan = new Plan(args);
        Driver driver = new Driver(new Loaders(plan));
        int steps = plan.count();
        for (int number = 1; number <= steps; number++) {
            driver.run(number, new Step(plan));
        }
    }

    private void run(int number, Step step) {
        Thread thread = Thread.currentThread();
        ClassLoader context = thread.getContextClassLoader();
        Report.started(number);
        try {
            Report.succeeded(number, perform(step));
        } catch (InvocationTargetException e) {
            fail(number, step, e.getCause());
        } catch (Throwable e) {
            fail(number, step, e);
        } finally {
            thread.setContextClassLoader(context);
        }
    }

    private void fail(int number, Step step, Throwable error) {
        values.remove(step.as);
        StackTraces.print(error);
        Report.failed(number, error.getClass().getName(), error.getMessage());
    }

    /** Returns the text of the step's outcome. */
    private String perform(Step step) throws ReflectiveOperationException {
        ClassLoader loader = step.loader.isEmpty() ? value(step.value).loader : loaders.get(step.loader);
        Thread.currentThread().setContextClassLoader(loader);
        if (step.action.equals("load") && loader != null) {
            return loaders.describe(loader.loadClass(step.className));
        }
        Object subject = step.value.isEmpty() ? null : value(step.value).object;
        Object[] args = arguments(step);
        Class<?> type = step.className.isEmpty() ? null : Class.forName(step.className, false, loader);
        switch (step.action) {
            case "load":
                return loaders.describe(type);
            case "new":
                keep(step, Calls.construct(type, args), loader);
                return loaders.describe(type);
            case "cast":
                Cast.check(subject, type);
                keep(step, subject, loader);
                return loaders.describe(type);
            case "call":
                if (type == null && subject == null) {
                    throw new NullPointerException(step.value.concat(" is null"));
                }
                Object result = Calls.call(type == null ? subject.getClass() : type, subject, step.method, args);
                keep(step, result == Calls.NOTHING ? null : result, loader);
                return Results.describe(result, loaders);
            case "main":
                MainMethod.run(type, args);
                return Results.RETURNED;
            default:
                throw new IllegalArgumentException(step.action);
        }
    }

    private Object[] arguments(Step step) {
        Object[] args = new Object[step.args.length];
        for (int i = 0; i < args.length; i++) {
            String text = step.args[i].substring(1);
            args[i] = step.args[i].charAt(0) == '$' ? value(text).object : text;
        }
        return args;
    }

    private Value value(String name) {
        Value value = values.get(name);
        if (value == null) {
            throw new IllegalStateException(name.concat(" has no value, because the step that makes it failed"));
        }
        return value;
    }

    private void keep(Step step, Object object, ClassLoader loader) {
        if (!step.as.isEmpty()) {
            values.put(step.as, new Value(object, loader));
        }
    }
}
