package hello;

class Words {
    static String greeting() {
        return "Grüße";
    }
}
