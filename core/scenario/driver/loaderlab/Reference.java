package loaderlab;

import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Has the JVM resolve a symbolic reference for a class, and so fail as that class's instruction would.
 *
 * <p>An instruction that is harmless, or bound to fail, really runs, in a stand-in with the class's package and
 * access. A call would go on to run its method, so it goes to the JVM's resolver through {@link Linked}.
 */
final class Reference {
    private static final int ACONST_NULL = 0x01, LDC_W = 0x13, ARETURN = 0xb0, GETSTATIC = 0xb2, PUTSTATIC = 0xb3,
            GETFIELD = 0xb4, PUTFIELD = 0xb5, INVOKESTATIC = 0xb8, NEW = 0xbb;

    private final Class<?> user;
    private final String use, compiled, className, name, descriptor;

    /** The words are the fields of a Reference in reference.go. */
    Reference(Class<?> user, String[] words) {
        this.user = user;
        use = words[0];
        compiled = words[1];
        className = words[2];
        name = words[3];
        descriptor = words[4];
    }

    /** Returns the class that the reference leads to: for a member, the one that declares it. */
    Class<?> resolve() throws ReflectiveOperationException {
        Report.resolving(user);
        OneMethod code = new OneMethod();
        Class<?> named = (Class<?>) run(code.add(LDC_W, code.classConstant(className)), Object.class);
        if (use.equals("new") && Modifier.isAbstract(named.getModifiers())) {
            code = new OneMethod();
            run(code.add(NEW, code.classConstant(className)).add(ACONST_NULL), Object.class);
        }
        return name.isEmpty() ? named : use.startsWith("invoke") ? method(named) : field(named);
    }

    private Class<?> method(Class<?> named) throws ReflectiveOperationException {
        if (Jdk.checksMethodTags() && compiled.equals(named.isInterface() ? "class" : "interface")) {
            OneMethod code = new OneMethod();
            for (int at = 1; descriptor.charAt(at) != ')'; ) {
                at = pushZero(code, at);
            }
            int tag = named.isInterface() ? OneMethod.METHODREF : OneMethod.INTERFACE_METHODREF;
            run(code.add(INVOKESTATIC, code.memberConstant(tag, className, name, descriptor)).add(ACONST_NULL), Object.class);
        }
        if (use.equals("invokevirtual") && isBuiltIn(named)) {
            return named;
        }
        int kind = use.equals("invokestatic") ? MethodHandleInfo.REF_invokeStatic
                : use.equals("invokevirtual") ? MethodHandleInfo.REF_invokeVirtual
                : use.equals("invokespecial") ? MethodHandleInfo.REF_invokeSpecial : MethodHandleInfo.REF_invokeInterface;
        return new Linked(user, kind, named, name, descriptor).holder;
    }

    /** An array's clone, and a method that takes any descriptor (JVMS 2.9.3), are known only to the instruction. */
    private boolean isBuiltIn(Class<?> named) {
        if (className.equals("java.lang.invoke.MethodHandle") || className.equals("java.lang.invoke.VarHandle")) {
            for (Method method : named.getMethods()) {
                if (method.getName().equals(name) && method.isVarArgs() && Modifier.isNative(method.getModifiers())) {
                    return true;
                }
            }
        }
        return named.isArray() && name.equals("clone") && descriptor.equals("()Ljava/lang/Object;");
    }

    private Class<?> field(Class<?> named) throws ReflectiveOperationException {
        Linked field = new Linked(null, MethodHandleInfo.REF_getField, named, name, descriptor);
        boolean isStatic = use.endsWith("static"), writes = use.startsWith("put");
        if (field.holder == user && isStatic == Modifier.isStatic(field.modifiers)) {
            return user; // nothing can fail, and the stand-in may not write a final field
        }
        Class<?> superclass = Object.class;
        if (Modifier.isProtected(field.modifiers) && field.holder != user && field.holder.isAssignableFrom(user)) {
            superclass = user.getSuperclass();
            named = user.isAssignableFrom(named) ? superclass : named;
        }
        OneMethod code = new OneMethod();
        int constant = code.memberConstant(OneMethod.FIELDREF, named.getName(), name, descriptor);
        if (isStatic) {
            code.add(GETSTATIC, constant); // so that a write changes nothing
        } else if (writes) {
            pushZero(code.add(ACONST_NULL), 0);
        } else {
            code.add(ACONST_NULL).add(GETFIELD, constant);
        }
        if (writes) {
            code.add(isStatic ? PUTSTATIC : PUTFIELD, constant);
        }
        run(code.add(ACONST_NULL), superclass);
        return field.holder;
    }

    /** Pushes a zero of the type at an index of the descriptor, and returns where that type ends. */
    private int pushZero(OneMethod code, int at) {
        int[] opcodes = {0x03, ACONST_NULL, ACONST_NULL, 0x09, 0x0b, 0x0e}; // iconst_0 … lconst_0, fconst_0, dconst_0
        code.add(opcodes["L[JFD".indexOf(descriptor.charAt(at)) + 1]);
        while (descriptor.charAt(at) == '[') {
            at++;
        }
        return (descriptor.charAt(at) == 'L' ? descriptor.indexOf(';', at) : at) + 1;
    }

    /** Runs code in a stand-in, and returns what it leaves on the stack. */
    private Object run(OneMethod code, Class<?> superclass) throws ReflectiveOperationException {
        String marked = user.getName().concat(OneMethod.MARK);
        Class<?> standIn = Jdk.defineWithin(user, code.add(ARETURN).toClass(marked, superclass.getName()));
        try {
            return Jdk.pryOpen(standIn.getDeclaredMethod("run", Object.class)).invoke(null, (Object) null);
        } catch (InvocationTargetException | IllegalArgumentException e) { // reflection takes a hidden class's null for the caller's
            String message = e.getCause().getMessage();
            if (e.getCause() instanceof NullPointerException) {
                return null; // the field has resolved, and there is no object to have it
            } else if (message == null) {
                throw e;
            }
            String own = message.replace(standIn.getName(), user.getName()).replace(OneMethod.MARK, "");
            if (message.startsWith("Expected ") && superclass != Object.class) {
                own = own.replace(superclass.getName().concat("."), className.concat(".")); // the stand-in named the field by its superclass
            }
            throw new InvocationTargetException(own.equals(message) ? e.getCause() : e.getCause().getClass().getConstructor(String.class).newInstance(own));
        }
    }
}
