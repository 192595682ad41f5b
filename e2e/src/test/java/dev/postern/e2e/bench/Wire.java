package dev.postern.e2e.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One kept-alive HTTP/1.1 connection. The load shares the machine with what it measures, so it does the least it can. */
final class Wire implements Closeable {
    private static final int PATIENCE_MILLIS = 60_000;

    private final Socket socket;
    private final InputStream in;
    private final List<String> headers = new ArrayList<>();

    Wire(int port) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(PATIENCE_MILLIS);
        in = new BufferedInputStream(socket.getInputStream());
    }

    static byte[] request(String method, String path, String bearer, String json) {
        return request(
                method,
                path,
                "Authorization: Bearer " + bearer + "\r\nContent-Type: application/json",
                json.getBytes(US_ASCII));
    }

    /** {@code headers} are whole lines, without the last one's ending. */
    static byte[] request(String method, String path, String headers, byte[] body) {
        return (method + " " + path + " HTTP/1.1\r\nHost: localhost\r\n" + headers + "\r\nContent-Length: "
                        + body.length + "\r\n\r\n" + new String(body, ISO_8859_1))
                .getBytes(ISO_8859_1);
    }

    /** Returns the body. Anything but a success that holds {@code expected} ends the benchmark. */
    String send(byte[] request, String expected) throws IOException {
        socket.getOutputStream().write(request);
        String status = line();
        headers.clear();
        for (String header = line(); !header.isEmpty(); header = line()) {
            headers.add(header);
        }
        int length = header("content-length:")
                .map(header -> Integer.parseInt(header.substring(15).strip()))
                .orElse(0);
        String body = new String(in.readNBytes(length), ISO_8859_1);
        if (!status.startsWith("HTTP/1.1 2") || !body.contains(expected)) {
            throw new IOException("a call was answered " + status + ": " + body);
        }
        return body;
    }

    /** The line of the last answer that starts so, in any case. */
    Optional<String> header(String start) {
        for (String header : headers) {
            if (header.regionMatches(true, 0, start, 0, start.length())) {
                return Optional.of(header);
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the server closed the connection");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
