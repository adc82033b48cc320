"""One reply as it is being written: which token comes next, and when to stop."""

import json
import math
import time
from concurrent.futures import Future

import torch

from pcsubq.models.errors import LocalModelFailed, PromptTooLong, RequestRejected
from pcsubq.models.local.chat import OPENS_THINKING
from pcsubq.models.local.choosing import Chooser
from pcsubq.models.local.constraint import Constraint
from pcsubq.models.local.loading import Loaded
from pcsubq.models.loops import ends_in_loop
from pcsubq.models.protocol import ModelSettings, Reply, Request, Runaway
from pcsubq.models.schemas import longest_json
from pcsubq.models.thinking import split_thinking

FLAWLESS_REPLIES = 3  # the default limit, in lengths of a flawless reply
CHARACTERS_A_TOKEN = 2  # in a list of edges, which is far denser than the prose of a prompt
LEAST_LIMIT = 256
LIMIT_WITH_NO_HINT = 1024
ROOM_TO_THINK = 8192
MATCH_LENGTHS = (32, 16, 8, 4, 2, 1)


class Writer:
    def __init__(
        self, model: Loaded, settings: ModelSettings, request: Request, result: Future[Reply]
    ) -> None:
        self._constraint = Constraint(model.vocabulary, request.schema) if request.schema else None
        render = model.chat.render_past_thinking if self._constraint else model.chat.render
        self.tokens = model.encode(render(request.prompt))  # the prompt's, then the reply's
        self.prompt_length = len(self.tokens)
        if self.prompt_length >= model.context:
            raise PromptTooLong(
                f"The prompt has {self.prompt_length:,} tokens, and the context of {model.name} "
                f"holds {model.context:,}. Use fewer demonstrations (`shots=`), or another model."
            )
        self.shared = model.shared_tokens(request.prompt[: request.prefix_length], self.tokens)

        limit = settings.max_reply_tokens or _default_limit(request, model.chat.may_think)
        self.last_position = min(self.prompt_length + limit, model.context)
        self._limit_is_ours = not settings.max_reply_tokens and self.last_position < model.context
        # Sampling can leave a loop, a limit that the user has set is kept to the letter, and a
        # finite schema ends the reply by itself.
        is_finite = request.schema and longest_json(request.schema)
        self._ends_loops = not (settings.temperature or settings.max_reply_tokens or is_finite)

        self._model = model
        self._is_complete = request.is_complete
        self._result = result
        self._chooser = Chooser(settings, request)
        self._searchable = "".join(map(chr, self.tokens))  # str.rfind is a quick subsequence search
        self._started = time.perf_counter()

    @property
    def done(self) -> bool:
        return self._result.done()

    def write(self, logits: torch.Tensor) -> int:
        """Choose the next token, and hand over the reply if that ends it."""
        if not math.isfinite(logits.max()):
            raise LocalModelFailed(
                f"{self._model.name} gives scores that are not numbers. Try PCSUBQ_DTYPE=float32."
            )
        try:
            token = self._choose(logits)
        except RequestRejected as error:  # This reply fails alone, and the batch goes on.
            self._result.set_exception(error)
            return 0
        if token in self._model.end_tokens:
            self._finish()
            return token
        self.tokens.append(token)
        self._searchable += chr(token)
        if self._has_answered():
            self._finish()
        elif self._ends_loops and ends_in_loop(self._searchable[self.prompt_length :]):
            self._finish(cut_off=True, ran_away="loop")
        elif len(self.tokens) == self.last_position:
            self._finish(cut_off=True, ran_away="default_limit" if self._limit_is_ours else None)
        return token

    def guess(self, spare: int) -> list[int]:
        """What the schema forces, or else what followed the latest tokens when they last occurred.

        Replies copy a great deal, and the longer the match, the further it tends to hold. `spare`
        guesses cost next to nothing, so they may be bolder.
        """
        room = self.last_position - len(self.tokens) - 1
        if self._constraint and (forced := self._constraint.forced()):
            return forced[:room]
        for length in MATCH_LENGTHS:
            found = self._searchable.rfind(self._searchable[-length:], 0, -1)
            if found >= 0:
                count = min(room, max(length // 4, min(length + 1, spare)))
                return self.tokens[found + length : found + length + count]
        return []

    def _choose(self, logits: torch.Tensor) -> int:
        if not self._constraint:
            return self._chooser.choose(logits)
        token = self._chooser.choose(self._constraint.narrow(logits))
        self._constraint.take(token)
        return token

    def _has_answered(self) -> bool:
        if self._constraint:
            return self._constraint.is_met
        if not self._is_complete or "\n" not in self._model.decode(self.tokens[-1:]):
            return False
        text, _ = self._said()
        # A token can run past the line's end, into the next line.
        return self._is_complete(text[: text.rfind("\n") + 1])

    def _said(self) -> tuple[str, str]:
        """The text and the thinking."""
        written = self._model.decode(self.tokens[self.prompt_length :])
        if self._constraint:
            return written, ""
        return split_thinking(OPENS_THINKING * self._model.chat.starts_in_thinking + written)

    def _finish(self, *, cut_off: bool = False, ran_away: Runaway | None = None) -> None:
        # A model that ends its reply at once has still written the token that ends it.
        written = max(1, len(self.tokens) - self.prompt_length)
        seconds = time.perf_counter() - self._started
        self._result.set_result(
            Reply(*self._said(), cut_off, self.prompt_length, written, seconds, ran_away=ran_away)
        )


def _default_limit(request: Request, may_think: bool) -> int:
    expected = request.expected_length / CHARACTERS_A_TOKEN
    if request.schema:
        # At worst each byte takes a token, and names in some scripts have several bytes a letter.
        expected *= len(max(json.dumps(dict(request.schema), ensure_ascii=False)).encode())
    limit = max(math.ceil(FLAWLESS_REPLIES * expected) or LIMIT_WITH_NO_HINT, LEAST_LIMIT)
    return limit + (ROOM_TO_THINK if may_think and not request.schema else 0)
