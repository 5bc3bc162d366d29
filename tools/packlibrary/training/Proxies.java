import java.lang.annotation.*;
import java.lang.reflect.Proxy;
import java.util.*;

/** Proxies, annotations and generic signatures. */
@Proxies.Tag("example")
public class Proxies {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Tag {
        String value();
    }

    public static Map<String, List<? extends Number>> generic;

    public static void main(String[] args) throws Exception {
        Class<?>[] interfaces = {Runnable.class};
        ((Runnable) Proxy.newProxyInstance(Proxies.class.getClassLoader(), interfaces, (proxy, method, values) -> null)).run();
        System.out.println(Proxies.class.getAnnotation(Tag.class).value() + Proxies.class.getField("generic").getGenericType());
    }
}
