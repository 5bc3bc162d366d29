package engine;

import java.io.Serializable;

public interface Task extends Serializable {
    String run();
}
