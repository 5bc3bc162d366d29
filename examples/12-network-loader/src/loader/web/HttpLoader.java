package web;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;

public class HttpLoader extends ClassLoader {
    private final URI base;

    public HttpLoader(ClassLoader parent, String base) {
        super(parent);
        this.base = URI.create(base);
    }

    @Override
    protected Class<?> findClass(String name)
            throws ClassNotFoundException {
        String path = name.replace('.', '/') + ".class";
        try {
            byte[] bytes = get(base.resolve(path).toURL());
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private static byte[] get(URL url) throws IOException {
        System.out.println("GET " + url);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (InputStream in = url.openStream()) {
            for (int b = in.read(); b >= 0; b = in.read()) {
                out.write(b);
            }
        }
        return out.toByteArray();
    }
}
