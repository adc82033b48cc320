"""The seed of one request's sampling."""

import hashlib

from pcsubq.models.protocol import Request


def request_seed(seed: int, request: Request) -> int:
    """The same in every run and order of calls. It has 31 bits, which every server accepts."""
    digest = hashlib.sha256(f"{seed} {request.sample} {request.prompt}".encode()).digest()
    return int.from_bytes(digest[:4]) >> 1
