package loaderlab;

import java.lang.invoke.MethodHandleInfo;
import java.lang.reflect.Field;

/**
 * A member that the JVM's own resolver has found. A Lookup would ask the same resolver, but only after loading every
 * class in the descriptor, which an instruction does not do.
 */
final class Linked {
    private static final int METHOD = 1 << 16, CONSTRUCTOR = 1 << 17, FIELD = 1 << 18, KIND_SHIFT = 24; // as MemberName has them

    final Class<?> holder;
    final int modifiers;

    /** With a null user, neither access nor loader constraints are checked. */
    Linked(Class<?> user, int kind, Class<?> named, String name, String descriptor) throws ReflectiveOperationException {
        Class<?> memberName = Class.forName("java.lang.invoke.MemberName");
        Object member = Jdk.pryOpen(memberName.getDeclaredConstructor()).newInstance();
        int sort = kind == MethodHandleInfo.REF_getField ? FIELD : name.equals("<init>") ? CONSTRUCTOR : METHOD;
        field(member, "clazz").set(member, named);
        field(member, "name").set(member, name);
        field(member, "type").set(member, descriptor);
        field(member, "flags").setInt(member, sort | kind << KIND_SHIFT);
        Jdk.resolve(member, user);
        holder = (Class<?>) field(member, "clazz").get(member);
        modifiers = field(member, "flags").getInt(member);
    }

    private static Field field(Object member, String name) throws ReflectiveOperationException {
        return Jdk.pryOpen(member.getClass().getDeclaredField(name));
    }
}
