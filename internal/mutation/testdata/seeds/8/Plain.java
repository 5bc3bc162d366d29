package p;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

// Classes that need nothing newer than Java 5, so that they also serve as seeds of old versions.
// All seeds take their methods' names from core/methodorder/known-names.txt, so that HotSpot verifies them in a fixed order.

interface Shape extends Serializable {
    int SIDES = 4;
    Object LOCK = new Object();

    double length() throws IOException;
}

abstract class Base implements Shape, Comparable<Base> {
    protected int count;
    static final long BIG = 1L << 40;
    static final double HALF = 0.5;
    static final float THIRD = 0.33f;
    static final char LETTER = 'x';
    static final String TEXT = "caf\u00e9 \u4e16\0";
    private volatile transient List<String> names;

    protected Base(int count) { this.count = count; }

    protected void update() {}

    final void lock() {}

    native long peek(long address, int[][] table);

    @Deprecated
    public synchronized int compareTo(Base other) { return count - other.count; }
}

class Square extends Base {
    final double side;

    Square(double side, boolean big) {
        super(big ? 10 : 1);
        this.side = side;
    }

    Square() { this(1, false); }

    public strictfp double length() { return side * side; }

    protected void update() { super.update(); }

    protected Object clone() throws CloneNotSupportedException { return super.clone(); }

    static Base create(boolean square) {
        Base picked = square ? new Square(2, square) : new Circle();
        Shape shape = picked;
        picked.update();
        return shape instanceof Circle ? (Circle) shape : picked;
    }
}

final class Circle extends Base implements Cloneable {
    Circle() { super(0); }

    public double length() { return Math.PI * count; }
}

class Failure extends RuntimeException {
    Failure(Throwable cause) { super(cause); }
}

class Guarded {
    static int execute(Shape shape, Object lock) {
        int tries = 0;
        try {
            synchronized (lock) {
                tries += (int) shape.length();
            }
        } catch (IOException | Failure e) {
            throw new Failure(e);
        } finally {
            tries++;
        }
        return tries;
    }
}

class Switches {
    static int index(int key) {
        switch (key) {
            case 1: return 10;
            case 2: key++;
            case 3: break;
            default: key = -key;
        }
        return key;
    }

    static String lookup(char key, String text) {
        switch (key) {
            case 'a': return null;
            case 1000: return text + key;
            case 30000: text = "far";
        }
        return text;
    }
}

class Numbers {
    static long total;

    static double compute(long a, int b, float c, double d) {
        for (int i = 0; i < b; i += 300) {
            long shifted = a << i | a >>> 3;
            d += shifted > 7 ? c * 2 : -d % 3;
            total++;
        }
        return c < d ? (byte) b : (short) a;
    }

    static Object toArray(int n, byte[] bytes, boolean[] flags) {
        long[][] grid = new long[n][2];
        Base[] bases = {new Circle(), null};
        grid[0][1] += bytes[n]++;
        flags[0] = bases.length > n;
        Object[] either = flags[1] ? bases : new Square[1];
        return n == 0 ? either : n == 1 ? grid.clone() : new char[n];
    }
}

enum Colour {
    RED, GREEN { int limit() { return 2; } };

    int limit() { return 1; }
}

class Generic<T extends Comparable<T>> extends ArrayList<T> {
    class Inner {
        int size = size();
    }

    <U extends T> T max(List<? extends U> items, String... labels) {
        T best = null;
        for (U item : items) {
            if (best == null || item.compareTo(best) > 0) {
                best = item;
            }
        }
        removeRange(0, modCount);
        return best;
    }

    Runnable schedule(final int n) {
        return new Runnable() {
            public void run() { ensureCapacity(n); }
        };
    }
}
