package toydb;

import java.lang.reflect.Proxy;
import java.sql.*;
import java.util.Properties;
import java.util.logging.Logger;

public class ToyDriver implements Driver {
    static {
        try {
            DriverManager.registerDriver(new ToyDriver());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public boolean acceptsURL(String url) {
        return url.startsWith("jdbc:toy:");
    }

    /** The connection knows its name, and nothing else. */
    public Connection connect(String url, Properties info) {
        if (!acceptsURL(url)) {
            return null;
        }
        String name = url.substring("jdbc:toy:".length());
        return (Connection) Proxy.newProxyInstance(
                ToyDriver.class.getClassLoader(),
                new Class<?>[] {Connection.class},
                (proxy, method, args) -> name);
    }

    public DriverPropertyInfo[] getPropertyInfo(
            String url, Properties info) {
        return new DriverPropertyInfo[0];
    }

    public int getMajorVersion() { return 1; }

    public int getMinorVersion() { return 0; }

    public boolean jdbcCompliant() { return false; }

    public Logger getParentLogger() {
        return Logger.getLogger("toydb");
    }
}
