package loaderlab;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Proxy;

/** Reads an object back through a chosen loader. A plain stream would take the driver's. */
final class Serialization extends ObjectInputStream {
    private final ClassLoader loader;

    private Serialization(byte[] bytes, ClassLoader loader) throws IOException {
        super(new ByteArrayInputStream(bytes));
        this.loader = loader;
    }

    static Object copy(Object object, ClassLoader into) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(object);
        }
        return new Serialization(bytes.toByteArray(), into).readObject();
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws ClassNotFoundException {
        Class<?>[] primitives = {
            boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class, void.class,
        };
        for (Class<?> primitive : primitives) {
            if (primitive.getName().equals(description.getName())) {
                return primitive;
            }
        }
        return Class.forName(description.getName(), false, loader);
    }

    @Override
    @SuppressWarnings("deprecation") // the stream needs the class, and makes the instance itself
    protected Class<?> resolveProxyClass(String[] names) throws ClassNotFoundException {
        Class<?>[] interfaces = new Class<?>[names.length];
        for (int i = 0; i < names.length; i++) {
            interfaces[i] = Class.forName(names[i], false, loader);
        }
        return Proxy.getProxyClass(loader, interfaces);
    }
}
