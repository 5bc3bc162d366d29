package words;

// Only new.jar has this class.
public class Farewell {
}
