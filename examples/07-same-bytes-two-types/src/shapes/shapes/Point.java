package shapes;

public class Point {
    public int x = 3;
    public int y = 4;

    public boolean isAt(Point other) {
        return x == other.x && y == other.y;
    }
}
