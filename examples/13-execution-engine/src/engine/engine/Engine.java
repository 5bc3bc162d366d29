package engine;

import java.rmi.Remote;

public interface Engine extends Remote {
    String runObject(Task task) throws Exception;

    String runCode(String name, byte[] code) throws Exception;
}
