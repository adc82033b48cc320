"""Each way that a call can fail. None of them is ever taken for the model's answer."""

from pcsubq.errors import ModelError
from pcsubq.models.usage import Usage


class CallFailed(ModelError):
    """A call got no reply. It is `fatal` where every other call would fail too."""

    fatal = False
    billed: Usage | None = None  # what the call cost all the same


class KeyRefused(CallFailed):
    """The server doesn't accept the key, or wants one."""

    fatal = True


class UnknownModel(CallFailed):
    """There is no such model at this address, or it can't be loaded."""

    fatal = True


class QuotaExhausted(CallFailed):
    """The account has no credit or quota left, which waiting won't cure."""

    fatal = True


class SettingRefused(CallFailed):
    """The model doesn't take one of the user's settings."""

    fatal = True


class ServerUnreachable(CallFailed):
    """Nothing answers at the address, or what answers is not a working model server."""

    fatal = True


class RateLimited(CallFailed):
    """The server asks for a pause. Callers see this only once pausing has not helped."""

    fatal = True

    def __init__(self, message: str, delay: float | None = None) -> None:
        super().__init__(message)
        self.delay = delay  # seconds, where the server names them


class BudgetSpent(CallFailed):
    """The run has made as many calls, or used as many tokens, as it may."""

    fatal = True


class LocalModelFailed(CallFailed):
    """A model in this process stopped, most often for lack of memory."""

    fatal = True


class PromptTooLong(CallFailed):
    """This prompt doesn't fit the model's context."""


class ContentFiltered(CallFailed):
    """The provider's filter withheld the reply to this prompt."""


class RequestRejected(CallFailed):
    """The server finds fault with this request, for a reason not listed above."""


class ServerFault(CallFailed):
    """The server failed on this call, or sent something that is no reply. It may pass."""


class TimedOut(CallFailed):
    """The reply didn't come in time. The call is not repeated, as it may yet be billed."""
