import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Runs javac once per line of input, which holds its arguments between tabs. Each answer ends in a
 * NUL, and is empty on success. Starting a JVM costs ten times as much as compiling a small unit.
 */
public class CompileServer {
    public static void main(String[] args) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            ByteArrayOutputStream messages = new ByteArrayOutputStream();
            if (javac.run(null, messages, messages, line.split("\t")) != 0) {
                System.out.println("javac failed:");
                messages.writeTo(System.out);
            }
            System.out.write(0);
            System.out.flush();
        }
    }
}
