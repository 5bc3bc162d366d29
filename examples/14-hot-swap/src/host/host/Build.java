package host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import javax.tools.ToolProvider;

public class Build {
    /** Writes a rule and compiles it into the folder rules. */
    static void compile(String name, String formula)
            throws Exception {
        Path source = Paths.get(name + ".java");
        Files.write(source, Arrays.asList(
                "package shop;",
                "public class " + name + " {",
                "    public static int amount() {",
                "        return " + formula + ";",
                "    }",
                "}"));
        int status = ToolProvider.getSystemJavaCompiler().run(
                null, null, null,
                "-proc:none", "-d", "rules", source.toString());
        if (status != 0) {
            throw new IllegalArgumentException(formula);
        }
    }
}
