"""What a program finds on loopback: a name server that points every name here, and an HTTPS server for each port."""

import base64
import contextlib
import json
import socket
import socketserver
import ssl
import threading
from http.server import BaseHTTPRequestHandler
from urllib.parse import quote, unquote

from relay_channel import Channel, Json

PLACEHOLDER = "postern-placeholder"
MAX_BODY = 262_144
# What warm_up.cjs asks for. The relay answers it itself.
WARM_UP = "https://localhost/postern-warm-up?"
# The transport's own, and the one that carries a credential in nearly every client.
DROPPED = frozenset((
    "accept-encoding", "authorization", "connection", "content-length", "expect", "host", "keep-alive",
    "proxy-authorization", "proxy-connection", "te", "trailer", "transfer-encoding", "upgrade",
))  # fmt: skip
VISIBLE = "".join(chr(code) for code in range(0x21, 0x7F) if chr(code) != "#")


def listen(channel: Channel, settings: Json, identity: str) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(identity)
    known = {host.split(":")[0] for host in settings["hosts"]} | {"localhost"}

    def on_hello(_connection: object, name: str | None, _context: object) -> None:
        # The client will refuse the certificate, so the attempt is put on record from here.
        if name and name not in known:
            channel.fetch("GET", f"https://{name}/", [], "")

    context.sni_callback = on_hello
    ports = {443} | {int(host.split(":")[1]) for host in settings["hosts"] if ":" in host}
    servers: list[socketserver.BaseServer] = [_HttpsServer(port, context, channel, settings["slots"]) for port in ports]
    servers.append(_QuietServer(("127.0.0.1", 53), _StreamNameHandler))
    # A Pod allows no datagrams, and tells its programs to ask over TCP.
    with contextlib.suppress(PermissionError):
        servers.append(socketserver.UDPServer(("127.0.0.1", 53), _DatagramNameHandler))
    for server in servers:
        threading.Thread(target=server.serve_forever, args=(3600,), daemon=True).start()


def _resolve(query: bytes) -> bytes:
    question = query[12 : query.find(b"\0", 12) + 5]
    answers = int(question.endswith(b"\0\1\0\1"))
    loopback = b"\xc0\x0c\0\1\0\1\0\0\0\x3c\0\4\x7f\0\0\1"
    head = query[:2] + b"\x81\x80\0\1\0" + bytes([answers]) + bytes(4)
    return head + question + loopback * answers


class _DatagramNameHandler(socketserver.BaseRequestHandler):
    def handle(self) -> None:
        query, sender = self.request
        sender.sendto(_resolve(query), self.client_address)


class _StreamNameHandler(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def handle(self) -> None:
        while size := int.from_bytes(self.rfile.read(2)):
            answer = _resolve(self.rfile.read(size))
            self.wfile.write(len(answer).to_bytes(2) + answer)


class _QuietServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def handle_error(self, request: object, client_address: object) -> None:
        """A client that hangs up or speaks another protocol has its own error to report."""


class _HttpsServer(_QuietServer):
    def __init__(self, port: int, context: ssl.SSLContext, channel: Channel, slots: list[str]) -> None:
        super().__init__(("127.0.0.1", port), _RequestHandler)
        self.context = context
        self.channel = channel
        self.slots = slots

    def finish_request(self, request: socket.socket | tuple[bytes, socket.socket], client_address: object) -> None:
        if isinstance(request, socket.socket):
            request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with self.context.wrap_socket(request, server_side=True) as secured:
                _RequestHandler(secured, ("127.0.0.1", 0), self)


class _RequestHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: _HttpsServer

    def relay(self) -> None:
        body = self._body()
        if body is None:
            self.close_connection = True
            self._fail(413, f"a request's body may have {MAX_BODY} bytes")
            return
        url, headers = self._url(), self._headers()
        if url == WARM_UP:
            self._answer(200, [["content-type", "application/json"]], b"{}")
            return
        reply = self.server.channel.fetch(self.command, url, headers, base64.b64encode(body).decode())
        if "error" in reply:
            # Not a 5xx, after which a client would send a write again that may have arrived.
            self._fail(
                424 if reply["error"] in ("failed", "unavailable") else 403, f"the call ended as {reply['error']}"
            )
        else:
            self._answer(reply["status"], reply["headers"], base64.b64decode(reply["body"]))

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def log_message(self, format: str, *args: object) -> None:
        """Standard error would fail the call."""

    def _body(self) -> bytes | None:
        if "chunked" not in self.headers.get("Transfer-Encoding", "").lower():
            size = int(self.headers.get("Content-Length", 0))
            return self.rfile.read(size) if 0 <= size <= MAX_BODY else None
        body = b""
        while size := int(self.rfile.readline(1024).split(b";")[0], 16):
            if not 0 < size <= MAX_BODY - len(body):
                return None
            body += self.rfile.read(size + 2)[:size]
        while self.rfile.readline(1024).strip():
            pass
        return body

    def _url(self) -> str:
        path, _, query = quote(self.path, safe=VISIBLE, encoding="latin-1").partition("?")
        kept = [pair for pair in query.split("&") if not self._is_credential(*unquote(pair).partition("=")[::2])]
        return f"https://{self.headers.get('Host', '').lower().removesuffix(':443')}{path}?{'&'.join(kept)}"

    def _headers(self) -> list[tuple[str, str]]:
        joined = {name.lower(): (name, ", ".join(self.headers.get_all(name, []))) for name in self.headers}
        return [pair for name, pair in joined.items() if name not in DROPPED and not self._is_credential(*pair)]

    def _is_credential(self, name: str, value: str) -> bool:
        return name.lower() in self.server.slots or PLACEHOLDER in value

    def _fail(self, status: int, why: str) -> None:
        message = json.dumps({"message": f"Postern: {why}", "error": f"Postern: {why}"})
        self._answer(status, [["content-type", "application/json"]], message.encode())

    def _answer(self, status: int, headers: list[list[str]], body: bytes) -> None:
        self.send_response_only(status)
        head = self.command == "HEAD"
        for name, value in headers:
            if name not in DROPPED or (head and name == "content-length"):
                self.send_header(name, value)
        if not head:
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(b"" if head else body)
