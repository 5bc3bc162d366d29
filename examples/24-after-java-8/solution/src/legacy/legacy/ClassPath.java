package legacy;

import java.io.File;

public class ClassPath {
    public static void print() {
        String path = System.getProperty("java.class.path");
        for (String entry : path.split(File.pathSeparator)) {
            System.out.println(new File(entry).getName());
        }
    }
}
