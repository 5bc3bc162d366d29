package shop;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

public class Orders {
    static String connect() throws SQLException {
        String url = "jdbc:toy:orders";
        try (Connection db = DriverManager.getConnection(url)) {
            return "connected to " + db.getCatalog();
        }
    }
}
