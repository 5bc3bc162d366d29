package loaderlab;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The main class of an exported scenario.jar.
 *
 * <p>The JVM that runs the jar has the driver on its class path, and not the scenario's jars. So it starts a second
 * JVM, in a copy of the scenario's files that steps and programs are free to change.
 */
public final class Exported extends Thread {
    private static final String START = "loaderlab.start.Start";
    private final File scratch;
    private volatile Process child;

    private Exported(File scratch) {
        this.scratch = scratch;
    }

    public static void main(String[] args) throws Exception {
        File jar = new File(Exported.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        File files = new File(jar.getParentFile(), "files");
        Exported run = new Exported(Files.createTempDirectory("loaderlab").toFile());
        Runtime.getRuntime().addShutdownHook(run);
        File work = new File(run.scratch, "lab");
        if (files.exists()) {
            Trees.copy(files, work);
        } else {
            Files.createDirectory(work.toPath()); // archives and version control lose empty folders
        }
        run.child = new ProcessBuilder(run.command(jar)).directory(work).inheritIO().start();
        System.exit(run.child.waitFor());
    }

    private List<String> command(File jar) throws IOException {
        String[] launch = read("launch");
        String classPath = launch[0].replace(':', File.pathSeparatorChar);
        String systemLoader = launch[1];
        List<String> command = new ArrayList<>();
        command.add(new File(System.getProperty("java.home"), "bin/java").getPath());
        command.addAll(Arrays.asList("-cp", classPath));
        if (File.separatorChar == '/') {
            // As on Loaderlab's VM, whatever the locale. A Windows console has an encoding of its own.
            command.addAll(Arrays.asList(Jdk.utf8Options()));
        }
        command.addAll(Arrays.asList(read("properties")));
        if (!systemLoader.isEmpty()) {
            command.addAll(Arrays.asList("-Djava.system.class.loader=".concat(systemLoader), "-Xshare:off")); // with sharing on, the JVM warns
        }
        Jdk.addExtensions(command, read("extensions"), scratch);
        Jdk.addStart(command, unpackStart().getPath(), START, new ArrayList<>(Arrays.asList(read("boot"))), !systemLoader.isEmpty());
        command.add(jar.toURI().toString());
        return command;
    }

    /** Returns a folder that holds Start and nothing else of the driver. */
    private File unpackStart() throws IOException {
        File folder = new File(scratch, "start");
        String name = START.replace('.', '/').concat(".class");
        File file = new File(folder, name);
        Files.createDirectories(file.getParentFile().toPath());
        try (InputStream in = Exported.class.getClassLoader().getResourceAsStream(name)) {
            Files.copy(in, file.toPath());
        }
        return folder;
    }

    /** Cleans up when the first JVM ends, also after Ctrl-C. */
    @Override
    public void run() {
        try {
            if (child != null) {
                child.destroy();
                child.waitFor();
            }
            Trees.delete(scratch);
        } catch (IOException | InterruptedException e) {
            System.err.println("cannot delete ".concat(scratch.getPath()).concat(": ").concat(e.toString()));
        }
    }

    /** Runs in the second JVM, and reports whether every step succeeded. */
    public static boolean perform() throws IOException {
        Report.printer = new Printer(read("steps"));
        Driver.main(read("plan"));
        return !Report.printer.anyFailed;
    }

    /** Reads a list that package export has put into the jar. */
    private static String[] read(String name) throws IOException {
        try (DataInputStream in = new DataInputStream(Exported.class.getResourceAsStream(name))) {
            String[] words = new String[in.readInt()];
            for (int i = 0; i < words.length; i++) {
                byte[] word = new byte[in.readInt()];
                in.readFully(word);
                words[i] = new String(word, StandardCharsets.UTF_8);
            }
            return words;
        }
    }
}
