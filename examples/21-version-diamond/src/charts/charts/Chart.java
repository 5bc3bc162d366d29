package charts;

import log.Log;
import text.Text;

public class Chart {
    public static void draw(String title) {
        Log.info("Drew " + Text.upper(title));
    }
}
