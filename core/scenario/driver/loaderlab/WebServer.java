package loaderlab;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Serves a scenario's folders over HTTP.
 *
 * <p>On a real machine, port 80 needs root and any other may be taken. So the server listens on a free loopback port, and
 * makes itself the JVM's proxy for the hosts and ports that the scenario names.
 */
final class WebServer extends ProxySelector implements Runnable {
    private static final int PATIENCE_MILLIS = 10_000;

    private final Map<String, String> folders;
    private final ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final ProxySelector usual = ProxySelector.getDefault();

    private WebServer(Map<String, String> folders) throws IOException {
        this.folders = folders;
    }

    /** The addresses come sorted, so one that lies within another comes after it. */
    static void start(Map<String, String> folders) throws IOException {
        WebServer server = new WebServer(folders);
        ProxySelector.setDefault(server);
        Thread thread = new Thread(server, "loaderlab-server");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public List<Proxy> select(URI uri) {
        for (String address : folders.keySet()) {
            if (isSameServer(URI.create(address), uri)) {
                return Collections.singletonList(new Proxy(Proxy.Type.HTTP, socket.getLocalSocketAddress()));
            }
        }
        return usual == null ? Collections.singletonList(Proxy.NO_PROXY) : usual.select(uri);
    }

    @Override
    public void connectFailed(URI uri, SocketAddress address, IOException error) {}

    private static boolean isSameServer(URI served, URI asked) {
        return "http".equalsIgnoreCase(asked.getScheme()) && served.getHost().equalsIgnoreCase(asked.getHost()) && port(served) == port(asked);
    }

    private static int port(URI uri) {
        return uri.getPort() < 0 ? 80 : uri.getPort();
    }

    @Override
    public void run() {
        while (!socket.isClosed()) {
            try (Socket client = socket.accept()) {
                client.setSoTimeout(PATIENCE_MILLIS);
                answer(client);
            } catch (IOException e) {
                // The client has left, or sees the connection close.
            }
        }
    }

    private void answer(Socket client) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.UTF_8));
        String request = in.readLine();
        String header = request;
        while (header != null && !header.isEmpty()) {
            header = in.readLine();
        }
        String[] words = request == null ? new String[0] : request.split(" ");
        File file = words.length == 3 ? fileAt(words[1]) : null;
        byte[] body = file == null ? new byte[0] : Files.readAllBytes(file.toPath());
        OutputStream out = client.getOutputStream();
        out.write(new StringBuilder("HTTP/1.1 ").append(file == null ? "404 Not Found" : "200 OK").append("\r\nContent-Length: ")
                .append(body.length).append("\r\nConnection: close\r\n\r\n").toString().getBytes(StandardCharsets.UTF_8));
        if (file != null && !words[0].equals("HEAD")) {
            out.write(body);
        }
    }

    /** Returns null unless the address names a file within a served folder. */
    private File fileAt(String target) throws IOException {
        URI asked;
        try {
            asked = new URI(target);
        } catch (URISyntaxException e) {
            return null;
        }
        File found = null;
        for (Map.Entry<String, String> served : folders.entrySet()) {
            URI address = URI.create(served.getKey());
            if (isSameServer(address, asked) && asked.getPath().startsWith(address.getPath())) {
                File folder = new File(served.getValue()).getCanonicalFile();
                File file = new File(folder, asked.getPath().substring(address.getPath().length()));
                found = file.isFile() && file.getCanonicalFile().toPath().startsWith(folder.toPath()) ? file : null;
            }
        }
        return found;
    }
}
