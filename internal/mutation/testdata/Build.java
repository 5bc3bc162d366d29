import static java.lang.constant.ConstantDescs.*;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.DiscontinuedInstruction.JsrInstruction;
import java.lang.classfile.instruction.DiscontinuedInstruction.RetInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Compiles the judge, and a folder of seeds per release. Run in this folder, with the output folder as argument. */
public class Build {
    static final int STATIC = ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC;

    public static void main(String[] args) throws IOException {
        Path out = Path.of(args[0]);
        javac(List.of("-d", out.toString(), "Judge.java"));
        for (int release : new int[] {8, 11, 21, 25}) {
            List<String> options = new ArrayList<>(List.of("--release", "" + release, "-d", out.resolve("seeds/" + release).toString()));
            options.addAll(release % 2 == 1 && release < 25 ? List.of("-g:source") : List.of("-g", "-parameters"));
            try (var files = Files.walk(Path.of("seeds"))) {
                // A source's folder names the first release that can compile it.
                files.filter(Files::isRegularFile)
                        .filter(file -> Integer.parseInt(file.getParent().getFileName().toString()) <= release)
                        .sorted().forEach(file -> options.add(file.toString()));
            }
            javac(options);
        }
        Files.write(out.resolve("seeds/8/p/Subroutines.class"), subroutines());
        Files.write(out.resolve("seeds/11/p/Constants.class"), constants());
    }

    static void javac(List<String> options) {
        List<String> all = new ArrayList<>(List.of("-Xlint:-options", "-encoding", "UTF-8"));
        all.addAll(options);
        if (ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, all.toArray(String[]::new)) != 0) {
            System.exit(1);
        }
    }

    /** Instructions that javac no longer writes. */
    static byte[] subroutines() {
        return ClassFile.of().build(ClassDesc.of("p.Subroutines"), type -> type.withVersion(49, 0)
                .withMethodBody("enter", MethodTypeDesc.of(CD_Object, CD_int, CD_String), STATIC, Build::nestedFinally)
                .withMethodBody("reverse", MethodTypeDesc.of(CD_long, CD_long), STATIC, code -> code
                        .iconst_1().iconst_2().swap().dup_x1().pop2().istore(300).iinc(300, 1000)
                        .lload(0).lconst_1().dup2_x2().lsub().lmul().iload(300).dup_x2().pop().dup2_x1().pop2().i2l().lsub().lreturn()));
    }

    static void nestedFinally(CodeBuilder code) {
        Label start = code.newBoundLabel(), handler = code.newLabel(), outer = code.newLabel(), inner = code.newLabel(), skip = code.newLabel();
        code.iload(0).istore(2).with(JsrInstruction.of(outer)).iload(2).pop();
        code.aload(1).astore(2).with(JsrInstruction.of(outer)).aload(2).areturn();
        code.labelBinding(handler).astore(2).with(JsrInstruction.of(outer)).aload(2).athrow();
        code.labelBinding(outer).astore(3).iload(0).ifeq(skip).with(JsrInstruction.of(inner)).labelBinding(skip).with(RetInstruction.of(3));
        code.labelBinding(inner).astore(4).iinc(0, 1).with(RetInstruction.of(4));
        code.exceptionCatchAll(start, handler, handler);
    }

    /** Constants that javac does not load directly. */
    static byte[] constants() {
        ClassDesc self = ClassDesc.of("p.Constants");
        return ClassFile.of().build(self, type -> type.withVersion(55, 0).withMethodBody("load", MTD_void, STATIC, code -> code
                .ldc(DynamicConstantDesc.ofNamed(BSM_GET_STATIC_FINAL, "MAX_VALUE", CD_long)).pop2()
                .ldc(DynamicConstantDesc.ofNamed(BSM_NULL_CONSTANT, "none", CD_String)).pop()
                .ldc(MethodHandleDesc.ofField(java.lang.constant.DirectMethodHandleDesc.Kind.GETTER, self, "field", CD_int)).pop()
                .ldc(MethodHandleDesc.ofConstructor(CD_Object)).pop()
                .ldc(MTD_void).pop().return_()));
    }
}
