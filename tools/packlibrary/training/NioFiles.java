import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/** Reading, writing and listing files. */
public class NioFiles {
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Paths.get("out", "inner"));
        Path file = Files.write(folder.resolve("a.properties"), "key=value\n".getBytes(StandardCharsets.UTF_8));
        Path copy = Files.copy(file, folder.resolve("b"), StandardCopyOption.REPLACE_EXISTING);
        System.out.println(Files.readAllBytes(copy).length + " " + Files.readAllLines(copy) + Files.exists(copy) + copy.toUri());
        try (Reader in = new BufferedReader(new FileReader(file.toFile()))) {
            new Properties().load(in);
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                Files.delete(entry);
            }
        }
        try {
            Files.readAllBytes(file);
        } catch (NoSuchFileException e) {
            new PrintWriter(new StringWriter()).println(e);
        }
    }
}
