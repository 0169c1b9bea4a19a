"""A proxy on loopback that delays what is posted, and loses some of the outbox's requests and answers."""

import socket
import socketserver
import time
from contextlib import contextmanager, suppress
from random import Random
from threading import Thread


class _Relay(socketserver.BaseRequestHandler):
    loses_the_answer = False

    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.target)) as upstream, suppress(OSError):
            Thread(target=self.pass_answers, args=[upstream], daemon=True).start()
            while data := self.request.recv(65536):
                if data.startswith(b"POST") and not self.lets_through(data):
                    break
                upstream.sendall(data)
            upstream.shutdown(socket.SHUT_RDWR)

    def lets_through(self, request):
        wifi = self.server
        time.sleep(wifi.dice.uniform(*wifi.delays))
        luck = wifi.dice.random() if b"idempotency-key" in request.lower() else 1
        self.loses_the_answer = wifi.losses / 2 <= luck < wifi.losses
        wifi.lost += luck < wifi.losses
        return luck >= wifi.losses / 2

    def pass_answers(self, upstream):
        with suppress(OSError):
            while (data := upstream.recv(65536)) and not self.loses_the_answer:
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)


@contextmanager
def bad_wifi(server, seed=0, delays=(0, 0.4), losses=0.3):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relay) as wifi:
        wifi.daemon_threads = True
        wifi.block_on_close = False
        wifi.target = server.port
        wifi.dice = Random(seed)
        wifi.delays = delays
        wifi.losses = losses
        wifi.lost = 0
        wifi.url = f"http://127.0.0.1:{wifi.server_address[1]}"
        Thread(target=wifi.serve_forever, daemon=True).start()
        try:
            yield wifi
        finally:
            wifi.shutdown()
