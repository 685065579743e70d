"""The game as a page on 127.0.0.1. The game runs in this process, and is kept in a file."""

import contextlib
import socket
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ._core import Board, phrases
from ._errors import SudokuError
from ._keeping import KeptGame, usual_path

_STATIC = Path(__file__).parent / "_static"
_ADDRESS = "127.0.0.1"
# The routes that take an action, and the largest body of each. The page has its own, which joins the kept games and
# can carry a saved one or a picture.
_LARGEST_BODY = {"/game": 64 * 1024, "/page": 4 * 1024 * 1024}
_LARGEST_DRAINED = 16 * 1024 * 1024
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FILES = {f"/{file.name}": file for file in _STATIC.iterdir() if file.suffix in _TYPES} | {"/": _STATIC / "play.html"}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def serve(board: Board | None, *, port: int = 0, lang: str = "en", open_browser: bool = True) -> None:
    """Serves a game until Ctrl-C. Port 0 takes any that is free."""
    with Server(board, port=port, lang=lang, kept_in=usual_path()) as server, contextlib.suppress(KeyboardInterrupt):
        print(phrases(lang, "game")["serving"].format(url=server.url), file=sys.stderr, flush=True)
        if open_browser:
            # A text-mode browser does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()


class Server(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port. Elsewhere it lets a restart take the same one.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, board: Board | None, *, port: int = 0, lang: str = "en", kept_in: Path | None = None) -> None:
        self.game = KeptGame(board, lang, kept_in)
        self.lock = threading.Lock()
        if not 0 <= port <= 65535:
            raise SudokuError(f"there is no port {port}: choose one from 1 to 65535, or 0 for any that is free")
        try:
            super().__init__((_ADDRESS, port), _Handler)
        except OSError as error:
            raise OSError(f"cannot listen on port {port} ({error.strerror}): choose another, or 0 for any") from error
        self.url = f"http://{_ADDRESS}:{self.server_port}/"
        ports = [f":{self.server_port}", *([""] if self.server_port == 80 else [])]
        self.hosts = {name + suffix for name in (_ADDRESS, "localhost") for suffix in ports}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _RefusalError(Exception):
    """Its arguments are a status and the reason."""


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10
    # The default, HTTP/0.9, would answer a garbled request without a status line.
    default_request_version = "HTTP/1.0"

    def do_GET(self) -> None:
        try:
            self._check_sender()
            self._route(self.path.partition("?")[0])
        except _RefusalError as refusal:
            self.send_error(*refusal.args)

    do_POST = do_HEAD = do_GET

    def _check_sender(self) -> None:
        """Another site's page can reach 127.0.0.1 too, directly or by pointing a name of its own at it."""
        hosts = [host.lower() for host in self.headers.get_all("Host", [])]
        if len(hosts) != 1 or hosts[0] not in self.server.hosts:
            raise _RefusalError(HTTPStatus.FORBIDDEN, f"foreign Host: open {self.server.url}")
        if any(origin != f"http://{hosts[0]}" for origin in self.headers.get_all("Origin", [])):
            raise _RefusalError(HTTPStatus.FORBIDDEN, "foreign Origin: only the game's own page may call")

    def _route(self, path: str) -> None:
        if path in _LARGEST_BODY:
            self._play(path)
        elif path not in _FILES:
            raise _RefusalError(HTTPStatus.NOT_FOUND, f"no such page: open {self.server.url}")
        elif self.command == "POST":
            raise _RefusalError(HTTPStatus.METHOD_NOT_ALLOWED, "only /game takes a POST")
        else:
            self._reply(HTTPStatus.OK, _TYPES[_FILES[path].suffix], _FILES[path].read_bytes())

    def _play(self, path: str) -> None:
        action = self._read_action(_LARGEST_BODY[path]) if self.command == "POST" else None
        with self.server.lock:
            try:
                if action is not None:
                    if path == "/page":
                        self.server.game.resume()
                    self.server.game.perform(action)
            except SudokuError as error:
                raise _RefusalError(HTTPStatus.BAD_REQUEST, str(error)) from error
            view = self.server.game.view()
        self._reply(HTTPStatus.OK, "application/json", view.encode())

    def _read_action(self, largest: int) -> str:
        length = self._body_length()
        if length is None:
            raise _RefusalError(HTTPStatus.LENGTH_REQUIRED, "send a Content-Length that is a whole number")
        if length > largest:
            raise _RefusalError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"send at most {largest} bytes")
        if self.headers.get_content_type() != "application/json":
            raise _RefusalError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "send application/json")
        try:
            return self.rfile.read(length).decode(errors="replace")
        except TimeoutError as error:
            raise _RefusalError(HTTPStatus.REQUEST_TIMEOUT, "the body is shorter than its Content-Length") from error

    def _body_length(self) -> int | None:
        length = self.headers.get("Content-Length", "")
        return int(length) if length.isascii() and length.isdigit() and len(length) < 100 else None

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Answers in plain text. The base class calls an unknown method or version a 5xx, but the fault is not ours."""
        if code == HTTPStatus.NOT_IMPLEMENTED:
            code, message = HTTPStatus.METHOD_NOT_ALLOWED, "use GET or POST"
        status = HTTPStatus(code) if code < 500 else HTTPStatus.BAD_REQUEST
        self._reply(status, "text/plain", f"{message or status.phrase}\n".encode(errors="replace"))
        self._drain()

    def _drain(self) -> None:
        """Closing on unread input resets the connection, and the sender would never see why it was refused."""
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_WR)
            self.connection.settimeout(1)
            left = _LARGEST_DRAINED
            while left > 0 and (chunk := self.connection.recv(64 * 1024)):
                left -= len(chunk)

    def _reply(self, status: HTTPStatus, content_type: str, body: bytes) -> None:
        self.send_response(status)
        headers = {"Content-Type": f"{content_type}; charset=utf-8", "Content-Length": str(len(body)), **_HEADERS}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for every key press would bury the address."""
