import java.util.logging.*;

/** java.util.logging, with the dates and times behind its default format. */
public class Logging {
    public static void main(String[] args) {
        Logger.getLogger("training").log(Level.INFO, "value {0}", 1);
    }
}
