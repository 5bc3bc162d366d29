package site;

import json.Json;
import servlet.Servlet;

public class Home implements Servlet {
    public String serve() {
        return "a page made with " + Json.version();
    }
}
