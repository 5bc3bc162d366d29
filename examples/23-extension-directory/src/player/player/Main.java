package player;

import radio.Radio;

public class Main {
    public static void main(String[] args) {
        ClassLoader loader = Radio.class.getClassLoader();
        System.out.println(Radio.version() + " from "
                + loader.getClass().getSimpleName());
        System.out.println(Radio.tune());
    }
}
