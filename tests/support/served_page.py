"""The real `pcsubq serve`, in its own process and on a port of its own."""

import re
import signal
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from tests.support.command import PCSUBQ


@dataclass(frozen=True)
class ServedPage:
    url: str
    process: subprocess.Popen

    @property
    def port(self):
        return int(re.search(r":(\d+)/", self.url)[1])

    def workers(self):
        return psutil.Process(self.process.pid).children()


@contextmanager
def served_page(*arguments, **options):
    """Leaving the block stops the server as Ctrl-C would."""
    command = [*PCSUBQ, "serve", "--port", "0", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            yield ServedPage(re.search(r"http://\S+", process.stdout.readline())[0], process)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(20)
            finally:
                process.kill()
