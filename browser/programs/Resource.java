import java.io.InputStream;

/** Has an instance main method, and prints a file that lies beside it. */
public class Resource {
    void main() throws Exception {
        try (InputStream text = Resource.class.getResourceAsStream("resource.txt")) {
            text.transferTo(System.out);
        }
    }
}
