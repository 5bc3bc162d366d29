import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipFile;

/**
 * Prints known-names.txt: those of the common method names in some jars that HotSpot holds before it loads any
 * program, in its order. Compile it first, since the source launcher would bring in javac's names.
 */
public class KnownNames extends ClassLoader {
    static final int COMMON = 6;
    static final String FRESH = "fresh-";
    static final int NATIVE = ClassFile.ACC_NATIVE | ClassFile.ACC_STATIC;

    public static void main(String[] jars) throws Exception {
        Map<String, Integer> uses = new TreeMap<>();
        for (String jar : jars) {
            try (ZipFile zip = new ZipFile(jar)) {
                for (var entry : Collections.list(zip.entries())) {
                    if (entry.getName().endsWith(".class")) {
                        ClassFile.of().parse(zip.getInputStream(entry).readAllBytes()).methods()
                                .forEach(method -> uses.merge(method.methodName().stringValue(), 1, Integer::sum));
                    }
                }
            }
        }
        List<String> names = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            names.add(FRESH + "x".repeat(i % 50) + i);
        }
        uses.keySet().stream().filter(name -> uses.get(name) >= COMMON && !name.startsWith("<")).forEach(names::add);
        byte[] bytes = ClassFile.of().build(ClassDesc.of("Probe"),
                type -> names.forEach(name -> type.withMethod(name, ConstantDescs.MTD_void, NATIVE, method -> {})));
        StringBuilder line = new StringBuilder();
        for (Method method : new KnownNames().defineClass(null, bytes, 0, bytes.length).getDeclaredMethods()) {
            if (method.getName().startsWith(FRESH)) {
                break;
            } else if (line.length() + method.getName().length() >= 120) {
                System.out.println(line);
                line.setLength(0);
            }
            // Reflection hides where the initialisers stand; -Xlog:verification shows it.
            line.append(line.isEmpty() ? "" : " ").append(method.getName().equals("println") ? "<init> <clinit> " : "").append(method.getName());
        }
        System.out.println(line);
    }
}
