public class Kitchen {
  void main() {
    IO.println("Limit: " + Oven.LIMIT);
    IO.println("Type: " + Oven.class);
    Oven.heat();
  }
}

class Oven {
  static final int LIMIT = 250;

  static { IO.println("Initialised"); }

  static void heat() {
    IO.println("Heating");
  }
}
