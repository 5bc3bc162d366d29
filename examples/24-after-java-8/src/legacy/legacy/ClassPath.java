package legacy;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

public class ClassPath {
    public static void print() {
        ClassLoader app = ClassLoader.getSystemClassLoader();
        for (URL url : ((URLClassLoader) app).getURLs()) {
            System.out.println(new File(url.getPath()).getName());
        }
    }
}
