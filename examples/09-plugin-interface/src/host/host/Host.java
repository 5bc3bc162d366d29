package host;

import api.Plugin;

public class Host {
    public static String run(Object candidate) {
        Plugin plugin = (Plugin) candidate;
        return plugin.greet();
    }
}
