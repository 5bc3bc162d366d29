package loaderlab;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.Arrays;

/** Works on a file, or on a folder and all that it holds. */
final class Trees {
    private Trees() {}

    static File[] children(File folder) throws IOException {
        File[] children = folder.listFiles();
        if (children == null) {
            throw new IOException("cannot list ".concat(folder.getPath()));
        }
        Arrays.sort(children);
        return children;
    }

    static void copy(File from, File to) throws IOException {
        if (!from.isDirectory()) {
            Files.write(to.toPath(), Files.readAllBytes(from.toPath()));
            return;
        }
        Files.createDirectory(to.toPath());
        for (File child : children(from)) {
            copy(child, new File(to, child.getName()));
        }
    }

    static void delete(File file) throws IOException {
        if (Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS)) {
            for (File child : children(file)) {
                delete(child);
            }
        }
        Files.delete(file.toPath());
    }

    /** Makes a new file under the old name, so that a loader which has the old jar open goes on reading that one. */
    static void replace(File file, File with) throws IOException {
        File target = file.getCanonicalFile();
        File fresh = new File(target.getPath().concat(".loaderlab-new"));
        copy(with, fresh);
        delete(target);
        Files.move(fresh.toPath(), target.toPath());
    }
}
