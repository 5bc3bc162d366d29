package print;

import pages.Footer;
import pages.Header;

public class Main {
    public static void main(String[] args) {
        System.out.println(Header.text());
        System.out.println(Footer.text());
    }
}
