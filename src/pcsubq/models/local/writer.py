"""One reply as it is being written: which token comes next, and when to stop."""

import math
import time
from concurrent.futures import Future

import torch

from pcsubq.models.errors import LocalModelFailed, PromptTooLong
from pcsubq.models.local.loading import Loaded
from pcsubq.models.protocol import ModelSettings, Reply, Request
from pcsubq.models.sampling import request_seed
from pcsubq.models.thinking import split_thinking

FLAWLESS_REPLIES = 3  # the default limit, in lengths of a flawless reply
CHARACTERS_A_TOKEN = 2  # in a list of edges, which is far denser than the prose of a prompt
LEAST_LIMIT = 256
LIMIT_WITH_NO_HINT = 1024
ROOM_TO_THINK = 8192
MATCH_LENGTHS = (32, 16, 8, 4, 2, 1)
LOOP_TOKENS = 96  # a loop has repeated at least this many tokens,
LOOP_ROUNDS = 4  # and has gone round this often


class Writer:
    def __init__(
        self, model: Loaded, settings: ModelSettings, request: Request, result: Future[Reply]
    ) -> None:
        rendered = model.render(request.prompt)
        self.tokens = model.encode(rendered)  # the prompt's, then the reply's
        self.prompt_length = len(self.tokens)
        if self.prompt_length >= model.context:
            raise PromptTooLong(
                f"The prompt has {self.prompt_length:,} tokens, and the context of {model.name} "
                f"holds {model.context:,}. Use fewer demonstrations (`shots=`), or another model."
            )
        self.shared = model.shared_tokens(request.prompt[: request.prefix_length], self.tokens)

        expected = request.expected_length / CHARACTERS_A_TOKEN
        limit = settings.max_reply_tokens or _default_limit(expected, model.may_think)
        self.last_position = min(self.prompt_length + limit, model.context)

        self._model = model
        self._is_complete = request.is_complete
        self._result = result
        self._opened = "<think>" if rendered.rstrip().endswith("<think>") else ""
        self._temperature = settings.temperature or 0.0
        # Sampling can leave a loop, and a limit that the user has set is kept to the letter.
        self._ends_loops = not self._temperature and not settings.max_reply_tokens
        self._random = torch.Generator().manual_seed(request_seed(settings.seed, request))
        self._searchable = "".join(map(chr, self.tokens))  # str.rfind is a quick subsequence search
        self._started = time.perf_counter()

    @property
    def done(self) -> bool:
        return self._result.done()

    def write(self, logits: torch.Tensor) -> int:
        """Choose the next token, and hand over the reply if that ends it."""
        best, index = logits.max(0)
        if not math.isfinite(best):
            raise LocalModelFailed(
                f"{self._model.name} gives scores that are not numbers. Try PCSUBQ_DTYPE=float32."
            )
        if self._temperature:
            odds = torch.softmax((logits.float() - best).cpu() / self._temperature, 0)
            index = torch.multinomial(odds, 1, generator=self._random)
        token = int(index)
        if token in self._model.end_tokens:
            self._finish(cut_off=False)
            return token
        self.tokens.append(token)
        self._searchable += chr(token)
        if self._has_answered():
            self._finish(cut_off=False)
        elif len(self.tokens) == self.last_position or (self._ends_loops and self._is_looping()):
            self._finish(cut_off=True)
        return token

    def guess(self, spare: int) -> list[int]:
        """What followed the latest tokens when they last occurred. Replies copy a great deal.

        The longer the match, the further it tends to hold. `spare` guesses cost next to nothing,
        so they may be bolder.
        """
        room = self.last_position - len(self.tokens) - 1
        for length in MATCH_LENGTHS:
            found = self._searchable.rfind(self._searchable[-length:], 0, -1)
            if found >= 0:
                count = min(room, max(length // 4, min(length + 1, spare)))
                return self.tokens[found + length : found + length + count]
        return []

    def _has_answered(self) -> bool:
        if not self._is_complete or "\n" not in self._model.decode(self.tokens[-1:]):
            return False
        text, _ = self._said()
        # A token can run past the line's end, into the next line.
        return self._is_complete(text[: text.rfind("\n") + 1])

    def _is_looping(self) -> bool:
        """Small models often repeat a few lines to the limit, which can be half of a run's time."""
        reply = self._searchable[self.prompt_length :]
        found = reply.rfind(reply[-LOOP_TOKENS:], 0, -1)
        return found >= 0 and reply.endswith(reply[found + LOOP_TOKENS :] * LOOP_ROUNDS)

    def _said(self) -> tuple[str, str]:
        return split_thinking(self._opened + self._model.decode(self.tokens[self.prompt_length :]))

    def _finish(self, *, cut_off: bool) -> None:
        written = len(self.tokens) - self.prompt_length
        seconds = time.perf_counter() - self._started
        self._result.set_result(Reply(*self._said(), cut_off, self.prompt_length, written, seconds))


def _default_limit(expected_tokens: float, may_think: bool) -> int:
    limit = math.ceil(FLAWLESS_REPLIES * expected_tokens) or LIMIT_WITH_NO_HINT
    return max(limit, LEAST_LIMIT) + (ROOM_TO_THINK if may_think else 0)
