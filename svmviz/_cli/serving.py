"""What both servers share: where they listen, how they say so, and how they stop."""

import asyncio
import logging
import secrets
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable

from tornado.ioloop import PeriodicCallback

LOOPBACK = "127.0.0.1"


def new_token() -> str:
    return secrets.token_hex(24)


def free_port(wanted: int) -> int:
    """The wanted port if it can be had, and otherwise any that is free."""
    try:
        probe = socket.create_server((LOOPBACK, wanted))
    except OSError:
        print(f"Port {wanted} is not free, so another is used.", flush=True)
        probe = socket.create_server((LOOPBACK, 0))
    with probe:
        return probe.getsockname()[1]


def go_live(name: str, url: str, *, stop: Callable[[], object], open_browser: bool) -> None:
    """Call from the server's event loop, once it listens."""
    _stop_on_signal(stop)
    logging.getLogger("tornado").setLevel(logging.ERROR)
    print(f"{name} is running at\n\n    {url}\n\nPress Ctrl+C here to stop it.", flush=True)
    if open_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def _stop_on_signal(stop: Callable[[], object]) -> None:
    loop = asyncio.get_running_loop()
    signals = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGBREAK")]

    def handle(*_: object) -> None:
        for number in signals:
            # An impatient second Ctrl+C must not cut short the shutdown of the kernels.
            signal.signal(number, signal.SIG_IGN)
        loop.call_soon_threadsafe(stop)

    for number in signals:
        signal.signal(number, handle)
    # On Windows, a signal does not wake a sleeping loop.
    PeriodicCallback(lambda: None, 500).start()
