import java.io.*;
import java.util.*;

/** A round trip through object streams, with a computed serialVersionUID. */
public class Serialization implements Serializable {
    int number = 1;
    List<String> names = new ArrayList<>(Newer.list("a"));

    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new Serialization());
        }
        System.out.println(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject());
    }
}
