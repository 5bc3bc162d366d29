package engine;

class TaskLoader extends ClassLoader {
    TaskLoader() {
        super(Thread.currentThread().getContextClassLoader());
    }

    Class<?> define(String name, byte[] code) {
        return defineClass(name, code, 0, code.length);
    }
}
