package server;

import java.sql.Driver;
import java.util.ServiceLoader;

public class Drivers {
    static void list() {
        for (Driver driver : ServiceLoader.load(Driver.class)) {
            System.out.println(driver.getClass().getName());
        }
    }
}
