package engine;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;

public class Client {
    static String sendObject(Engine engine, Task task)
            throws Exception {
        return engine.runObject(task);
    }

    static String sendCode(Engine engine, Task task)
            throws Exception {
        Class<?> type = task.getClass();
        String file = type.getSimpleName() + ".class";
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (InputStream in = type.getResourceAsStream(file)) {
            for (int b; (b = in.read()) != -1; ) {
                out.write(b);
            }
        }
        byte[] code = out.toByteArray();
        return engine.runCode(type.getName(), code);
    }
}
