package engine;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.Remote;
import java.rmi.server.UnicastRemoteObject;

public class Server implements Engine {
    private static final Server INSTANCE = new Server();

    public String runObject(Task task) {
        return task.run();
    }

    public String runCode(String name, byte[] code)
            throws Exception {
        Class<?> type = new TaskLoader().define(name, code);
        Task task = (Task) type.getConstructor().newInstance();
        return task.run();
    }

    // RMI will look for the classes of arguments in the
    // context loader of the thread that calls this.
    static Remote start() throws Exception {
        InetAddress host = InetAddress.getLoopbackAddress();
        return UnicastRemoteObject.exportObject(INSTANCE, 0,
                null, port -> new ServerSocket(port, 0, host));
    }

    static void stop() throws Exception {
        UnicastRemoteObject.unexportObject(INSTANCE, true);
    }
}
