"""Tells when a reply has fallen into a word-for-word loop, as those of small models often do."""

LOOP_TOKENS = 96  # a loop has repeated at least this many tokens,
LOOP_ROUNDS = 4  # and has gone round this often


def ends_in_loop(reply: str) -> bool:
    """`reply` has one character for each token, or is plain text where the tokens are not known."""
    found = reply.rfind(reply[-LOOP_TOKENS:], 0, -1)
    return found >= 0 and reply.endswith(reply[found + LOOP_TOKENS :] * LOOP_ROUNDS)
