package host;

public class Log {
}
