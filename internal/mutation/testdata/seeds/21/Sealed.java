package p;

import java.util.List;

sealed interface Tree permits Leaf, Pair, Open {
    static int sum(Tree tree) {
        return switch (tree) {
            case Leaf leaf when leaf.limit() > 0 -> 1;
            case Pair<?>(Tree left, List<?> rest) -> sum(left) + rest.size();
            default -> 0;
        };
    }
}

record Leaf(@Note long limit) implements Tree {}

record Pair<T>(Tree left, @Quiet List<@Typed T> rest) implements Tree {}

abstract sealed class Open implements Tree {
    static non-sealed class Any extends Open {}
}
