"""The game as a page on 127.0.0.1. The game lives in this process, so a reload finds it as it was."""

import contextlib
import json
import socket
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from . import _game
from ._core import Board
from ._errors import SudokuError
from ._interface import STATIC

_ADDRESS = "127.0.0.1"
_LARGEST_BODY = 64 * 1024
_LARGEST_DRAINED = 16 * 1024 * 1024
_FILES = {
    "/": ("play.html", "text/html"),
    "/play.js": ("play.js", "text/javascript"),
    "/game.js": ("game.js", "text/javascript"),
    "/game.css": ("game.css", "text/css"),
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}


def serve(board: Board | None, *, port: int = 0, lang: str = "en", open_browser: bool = True) -> None:
    """Serves a game until Ctrl-C. Port 0 takes any that is free."""
    with Server(board, port=port, lang=lang) as server, contextlib.suppress(KeyboardInterrupt):
        print(f"Playing at {server.url} (Ctrl-C stops)", file=sys.stderr, flush=True)
        if open_browser:
            # A text-mode browser does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()


class Server(ThreadingHTTPServer):
    def __init__(self, board: Board | None, *, port: int = 0, lang: str = "en") -> None:
        self.game = _game.GameState(board, lang)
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
        if path == "/game":
            self._play()
        elif path not in _FILES:
            raise _RefusalError(HTTPStatus.NOT_FOUND, f"no such page: open {self.server.url}")
        elif self.command == "POST":
            raise _RefusalError(HTTPStatus.METHOD_NOT_ALLOWED, "only /game takes a POST")
        else:
            name, content_type = _FILES[path]
            self._reply(HTTPStatus.OK, content_type, (STATIC / name).read_bytes())

    def _play(self) -> None:
        actions = [self._read_json()] if self.command == "POST" else []
        with self.server.lock:
            try:
                for action in actions:
                    _game.perform(self.server.game, action)
            except _game.BadActionError as error:
                raise _RefusalError(HTTPStatus.BAD_REQUEST, str(error)) from error
            view = _game.view(self.server.game)
        self._reply(HTTPStatus.OK, "application/json", json.dumps(view).encode())

    def _read_json(self) -> object:
        length = self._body_length()
        if length is None:
            raise _RefusalError(HTTPStatus.LENGTH_REQUIRED, "send a Content-Length that is a whole number")
        if length > _LARGEST_BODY:
            raise _RefusalError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"send at most {_LARGEST_BODY} bytes")
        if self.headers.get_content_type() != "application/json":
            raise _RefusalError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "send application/json")
        try:
            return json.loads(self.rfile.read(length))
        except TimeoutError as error:
            raise _RefusalError(HTTPStatus.REQUEST_TIMEOUT, "the body is shorter than its Content-Length") from error
        except (ValueError, RecursionError) as error:
            raise _RefusalError(HTTPStatus.BAD_REQUEST, "the body is not JSON") from error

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
            while left > 0 and (chunk := self.connection.recv(_LARGEST_BODY)):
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
