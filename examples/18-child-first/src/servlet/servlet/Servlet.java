package servlet;

public interface Servlet {
    String serve();
}
