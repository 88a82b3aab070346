"""A VNC server may cut its screen into any rectangles."""

import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from sweepctl_plugins.desktop.vnc.connection import Connection

WIDTH, HEIGHT = 8, 4
TRUE_COLOUR = struct.pack("!BB??HHHBBB3x", 32, 24, False, True, 255, 255, 255, 0, 8, 16)


def serve(listener):
    """Send the left half, and then the right half in another update."""
    peer, _ = listener.accept()
    with peer:
        peer.sendall(
            b"RFB 003.003\n" + struct.pack("!IHH", 1, WIDTH, HEIGHT) + TRUE_COLOUR + bytes(4)
        )
        for left, shade in ((0, 10), (WIDTH // 2, 200)):
            header = struct.pack("!BxHHHHHi", 0, 1, left, 0, WIDTH // 2, HEIGHT, 0)
            peer.sendall(header + bytes([shade]) * (4 * WIDTH // 2 * HEIGHT))
        while peer.recv(1024):
            pass


def test_the_first_picture_is_whole_though_no_piece_spans_the_screen():
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        pool.submit(serve, listener)
        with closing(Connection(*listener.getsockname(), str, timeout=10)) as server:
            assert server.grab(server.rect).pixels[-1, :, 0].tolist() == [10] * 4 + [200] * 4
