package shop;

class Page {
    static String title() {
        return "The shop";
    }

    static String greeting() {
        return "Hello, " + Shop.VISIT.get().user;
    }
}
