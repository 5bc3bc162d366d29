package mail;

import log.Log;
import text.Text;

public class Mail {
    public static void send(String title) {
        Log.info("Sent " + Text.quote(title));
    }
}
