package p;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

@Retention(RetentionPolicy.RUNTIME)
@interface Note {
    String value() default "none";

    int[] elements() default {1, 2};

    Class<?> type() default Object.class;
}

@interface Quiet {}

@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
@interface Typed {}

@Note(value = "class", elements = 3)
@Quiet
@Deprecated
class Annotated {
    @Note @Quiet List<@Typed String> field;

    @Note(type = String.class)
    @Typed String method(@Note int first, @Quiet long second) {
        return (@Typed String) field.get(first);
    }
}

interface Greeter {
    String name();

    default String format() { return "hello " + name(); }

    static Greeter of(String name) { return () -> name; }
}

class Lambdas implements Greeter {
    public String name() { return Greeter.super.format(); }

    Supplier<Object> make(long captured, List<String> list) {
        Function<String, Integer> length = String::length;
        Supplier<Integer> size = list::size;
        return captured > 0 ? Circle::new : () -> length.apply(name()) + captured + size.get();
    }
}
