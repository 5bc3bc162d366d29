class Host {
    static final String[] FILES = {"driver.jar", "plugin.jar", "codec.jar"};

    public static void main(String[] args) throws Exception {
        Class.forName("Driver");
        Class.forName("Plugin", true, null);
        Tool.main(args);
    }
}

class Driver {
    Object codec = new Codec();
}

class Codec {}

class Plugin {}

class Tool {
    public static void main(String[] args) {}
}

class Stranger {
    public static void main(String[] args) {}
}
