"""Reads what an OpenAI-compatible server sends back: a reply, or the reason for none."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from functools import cached_property
from typing import Any

from pcsubq.models import errors
from pcsubq.models.providers import Endpoint
from pcsubq.models.thinking import split_thinking

CUT_OFF = {"length", "model_length", "max_tokens", "model_context_window_exceeded"}
FILTERED = ("content_filter", "refusal", "safety", "recitation", "prohibited_content")
BROKEN_OFF = {"error", "abort", "insufficient_system_resource"}

_BAD_KEY = r"api.key.(not valid|invalid|expired)|(invalid|incorrect|valid).(x-)?api.key"
_NO_QUOTA = (
    r"insufficient.(quota|credits|balance)|credit balance|billing.(hard.limit|not.active)"
    r"|reached your .{0,30}usage limits|spend.limit.reached|budget.(limit.)?exceeded"
    r"|key limit exceeded|openrouter_(\w+_budget|key_limit)|PerDay|per.day|limit: 0\b"
)
_TOO_MUCH_AT_ONCE = (
    "in_flight_budget"  # OpenRouter, while the calls in flight may use up the credit
)
# OpenAI, when thinking takes the whole limit; and Ollama, when it ends a loop.
_STOPPED_SHORT = "could not finish the message because max_tokens|token repeat limit reached"
_TOO_LONG = (
    r"context.(length|size|window)|prompt is too long|maximum model length|request too large"
    r"|input token count|(input|prompt).{0,40}(too long|exceeds)|too many (input )?tokens"
)
_CROWDED = "context size has been exceeded"  # llama.cpp, whose slots share one context by default
_FILTER = r"content.(filter|policy|management)|moderation|flagged"
_NO_MODEL = (
    r"model_not_found|(unknown|invalid|no such|not a valid|unexpected) model"
    r"|model \S+ (is |was )?(not found|does not exist)"
)


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]
    body: str

    @cached_property
    def data(self) -> Any:
        try:
            data = json.loads(self.body)
        except (ValueError, RecursionError):
            return None
        return data[0] if isinstance(data, list) and data else data  # Gemini's errors are arrays

    @cached_property
    def choice(self) -> Any:
        return _dig(self.data, "choices", 0)

    @property
    def error(self) -> Any:
        return _dig(self.data, "error") or _dig(self.choice, "error")

    @property
    def finish_reason(self) -> str:
        return str(_dig(self.choice, "finish_reason") or "").lower()

    @property
    def is_reply(self) -> bool:
        if self.error or self.status != 200:
            return self.mentions(_STOPPED_SHORT)
        if self.is_filtered or self.finish_reason in BROKEN_OFF:
            return False
        if self.finish_reason in CUT_OFF:
            return True
        content = _dig(self.choice, "message", "content")
        text, thinking = self.text_and_thinking
        if text.strip() or (thinking and isinstance(content, str | list | None)):
            return True
        # A model may end its reply at once. Only the server's word tells that from a failure.
        _, written = self.tokens() or (0, 0)
        return isinstance(content, str) and bool(self.finish_reason and written)

    @property
    def is_cut_off(self) -> bool:
        """For a reply. When Ollama ends a loop it gives no reason, and counts no tokens."""
        aborted = not self.finish_reason and _dig(self.data, "usage", "prompt_tokens") == 0
        return self.finish_reason in CUT_OFF or aborted or self.status != 200 or bool(self.error)

    @cached_property
    def text_and_thinking(self) -> tuple[str, str]:
        message = _dig(self.choice, "message")
        text, inline = split_thinking(_text(_dig(message, "content")))
        apart = _text(_dig(message, "reasoning_content") or _dig(message, "reasoning"))
        return text, "\n".join(filter(None, (apart, inline)))

    @property
    def is_filtered(self) -> bool:
        refusal = _dig(self.choice, "message", "refusal")
        return bool(refusal) or self.finish_reason.startswith(FILTERED)

    @property
    def complaint(self) -> str:
        """The server's own words on what went wrong."""
        for said in (
            _dig(self.error, "metadata", "raw"),  # OpenRouter's message says only who failed
            _dig(self.error, "message"),
            self.error,
            _dig(self.data, "message"),
            _dig(self.data, "detail"),
            _dig(self.choice, "message", "refusal"),
        ):
            if said:
                return said if isinstance(said, str) else json.dumps(said, ensure_ascii=False)
        return "" if self.choice or self.is_page else self.body

    @property
    def is_page(self) -> bool:
        return self.body.lstrip().startswith("<")

    @property
    def is_from_ollama(self) -> bool:
        return bool(_dig(self.data, "system_fingerprint") == "fp_ollama")

    def context_of(self, model: str) -> int | None:
        """From Ollama's list of the models that it has loaded."""
        loaded = _dig(self.data, "models")
        for entry in loaded if isinstance(loaded, list) else ():
            if str(_dig(entry, "name")).lower() in (model.lower(), f"{model.lower()}:latest"):
                context = _dig(entry, "context_length")
                return context if isinstance(context, int) else None
        return None

    def mentions(self, pattern: str) -> bool:
        about = json.dumps(self.error) if self.error else self.complaint
        return bool(re.search(pattern, about, re.IGNORECASE))

    def tokens(self) -> tuple[int, int] | None:
        """Those of the prompt and of the reply with its thinking, if the server counts them."""
        prompt, reply, total = (
            count if type(count) is int and 0 < count < 2**40 else 0
            for kind in ("prompt", "completion", "total")
            for count in [_dig(self.data, "usage", f"{kind}_tokens")]
        )
        # Gemini leaves thinking out of the completion's count, but not out of the total.
        return (prompt, max(reply, total - prompt)) if prompt else None


def read_failure(
    response: Response, endpoint: Endpoint, said: str, reply_limit: int | None = None
) -> errors.CallFailed:
    """The error for a response that is no reply. `said` is its complaint, safe to show."""
    status = response.status
    if status == 200 and re.fullmatch(r"[45]\d\d", code := str(_dig(response.error, "code"))):
        status = int(code)  # OpenRouter has sent 200 by the time that its provider fails
    url, model = endpoint.url, endpoint.model
    quote = f' (HTTP {status}: "{said}").' if said else f" (HTTP {status})."

    if 300 <= status < 400:
        return errors.ServerUnreachable(
            f"{url} redirects elsewhere (HTTP {status}). Redirects are not followed, so that keys "
            "and prompts reach no other host. Give the final address as `base_url=`."
        )
    if response.is_filtered or (status in (200, 400, 403) and response.mentions(_FILTER)):
        return errors.ContentFiltered(f"The content filter at {url} withheld the reply{quote}")
    if response.mentions(_TOO_MUCH_AT_ONCE):
        return errors.RateLimited(f"{url} wants fewer calls at once{quote}", _delay(response))
    if status == 402 or response.mentions(_NO_QUOTA):
        return errors.QuotaExhausted(f"The account's quota at {url} is used up{quote}")
    if status in (401, 403) or response.mentions(_BAD_KEY):
        where = next(iter(endpoint.provider.key_variables), "the login in `base_url=`")
        return errors.KeyRefused(f"{url} refuses the key{quote} Check {where}.")
    if status in (429, 529) and not response.mentions("request too large"):
        return errors.RateLimited(f"{url} is limiting the rate of calls{quote}", _delay(response))
    if status == 500 and response.mentions(_CROWDED):
        return errors.RateLimited(f"The calls in flight have filled the context at {url}{quote}")
    if status == 413 or response.mentions(_TOO_LONG):
        if reply_limit:  # vLLM and others count it in, however short the reply will be
            return errors.PromptTooLong(
                f"The prompt and a reply of up to {reply_limit:,} tokens don't fit the context of "
                f"{model}{quote} Lower `max_reply_tokens=`, give the model a larger context, or "
                "use fewer demonstrations (`shots=`)."
            )
        return errors.PromptTooLong(
            f"The prompt is too long for the context of {model}{quote} "
            "Give the model a larger context, or use fewer demonstrations (`shots=`)."
        )
    if status == 404 or response.mentions(_NO_MODEL):
        also = "" if endpoint.provider.hosted else ", and the address, which often ends in /v1"
        return errors.UnknownModel(f"{url} has no model {model!r}{quote} Check the name{also}.")
    if status == 405 or (status == 200 and response.is_page):
        return errors.ServerUnreachable(
            f"{url} is a web page or another service, not an OpenAI-compatible API "
            f"(HTTP {status}). Check the address, which often ends in /v1."
        )
    if status == 503 or response.mentions("rate.limit|overloaded"):
        return errors.RateLimited(f"{url} asks for a pause{quote}", _delay(response))
    if 400 <= status < 500 and status not in (408, 409):
        return errors.RequestRejected(f"{url} rejected the request{quote}")
    if status == 200 and not response.error:
        return errors.ServerFault(f"{url} answered with an empty or unfinished reply{quote}")
    return errors.ServerFault(f"The server at {url} failed{quote}")


def _delay(response: Response) -> float | None:
    """The pause that the server asks for, in seconds."""
    number = r"\d+(?:\.\d+)?"
    after = response.headers.get("retry-after", "")
    if re.fullmatch(number, milliseconds := response.headers.get("retry-after-ms", "")):
        return float(milliseconds) / 1000
    if re.fullmatch(number, after):
        return float(after)
    if date := parsedate_tz(after):
        return max(0.0, mktime_tz(date) - time.time())
    in_body = re.search(rf"(?:retryDelay\W+|(?:retry|try again) in )({number})(m?)s", response.body)
    return float(in_body[1]) / (1000 if in_body[2] else 1) if in_body else None


def _text(content: object) -> str:
    """Content is a string, null, or a list of typed parts."""
    if isinstance(content, list):
        return "".join(_text(_dig(part, "text")) for part in content)
    # JSON can spell half of a surrogate pair, which no file could then hold.
    return content.encode(errors="replace").decode() if isinstance(content, str) else ""


def _dig(data: Any, *path: str | int) -> Any:
    try:
        for step in path:
            data = data[step]
    except (LookupError, TypeError):
        return None
    return data
