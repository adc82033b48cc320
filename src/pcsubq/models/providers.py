"""What `PROVIDER/NAME` means: the address, the key, and the checks made before any call."""

import math
import os
import re
from base64 import b64encode
from dataclasses import dataclass, field
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from pcsubq.errors import InputError
from pcsubq.models.errors import KeyRefused
from pcsubq.models.protocol import IN_PROCESS, ModelSettings

DEFAULT_TIMEOUT = 600.0


@dataclass(frozen=True, slots=True)
class Provider:
    url: str | None
    key_variables: tuple[str, ...] = ()
    hosted: bool = True  # its address is fixed, and a name there stands for the same weights
    limit_parameter: str = "max_tokens"
    takes_schemas: bool = True


PROVIDERS = {
    "openai": Provider(
        "https://api.openai.com/v1", ("OPENAI_API_KEY",), limit_parameter="max_completion_tokens"
    ),
    "anthropic": Provider(
        "https://api.anthropic.com/v1", ("ANTHROPIC_API_KEY",), takes_schemas=False
    ),
    "gemini": Provider(
        "https://generativelanguage.googleapis.com/v1beta/openai",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    ),
    "openrouter": Provider("https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",)),
    "ollama": Provider("http://localhost:11434/v1", hosted=False),
    "server": Provider(None, ("PCSUBQ_API_KEY",), hosted=False),
}

_USE_SERVER = (
    'For another address use `model="server/{model}"` with `base_url=`, '
    "with its key, if it has one, in PCSUBQ_API_KEY."
)


@dataclass(frozen=True, slots=True)
class Endpoint:
    """Where calls go. Whatever may be secret is kept out of `url`."""

    provider_name: str
    model: str
    url: str
    timeout: float = DEFAULT_TIMEOUT
    key: str = field(default="", repr=False)
    login: tuple[str, str] | None = field(default=None, repr=False)  # from user:password@
    query: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    @property
    def provider(self) -> Provider:
        return PROVIDERS[self.provider_name]

    @property
    def authorization(self) -> str | None:
        if self.login:
            return f"Basic {b64encode(':'.join(self.login).encode()).decode()}"
        return f"Bearer {self.key}" if self.key else None


def split_name(name: str) -> tuple[str, str]:
    """The provider, and the name that it knows the model by."""
    provider, _, model = name.strip().partition("/")
    provider = provider.lower()
    if "://" in name:  # not quoted, as it may hold credentials
        raise InputError("`model=` takes a name, not a URL. " + _USE_SERVER.format(model="NAME"))
    if provider not in (*PROVIDERS, IN_PROCESS) or not model:
        raise InputError(
            f"Can't tell which model {name!r} is. Write PROVIDER/NAME, where the provider is "
            f"{', '.join(PROVIDERS)} or {IN_PROCESS}: for example openai/gpt-4o-mini or "
            "hf/HuggingFaceTB/SmolLM2-360M-Instruct."
        )
    return provider, model


def check_values(settings: ModelSettings) -> None:
    if settings.temperature is not None and not 0 <= settings.temperature < math.inf:
        raise InputError(f"The temperature must be 0 or more, not {settings.temperature}.")
    if settings.max_reply_tokens is not None and not 1 <= settings.max_reply_tokens < 2**31:
        raise InputError(f"The reply limit can't be {settings.max_reply_tokens} tokens.")


def find_endpoint(settings: ModelSettings) -> Endpoint:
    name, model = split_name(settings.name)
    provider = PROVIDERS[name]
    if provider.hosted:
        _check_hosted(settings, name, model)
    address = settings.base_url or provider.url
    if address is None:
        raise InputError(
            f"server/{model} needs its address: add `base_url=`, such as http://localhost:8000/v1."
        )
    parts = _split_url(address)
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    if name == "ollama" and not path:
        path = "/v1"
    userinfo, _, host = parts.netloc.rpartition("@")
    user, _, password = userinfo.partition(":")
    return Endpoint(
        name,
        model,
        f"{parts.scheme}://{host.lower()}{path}",
        _timeout(),
        _key(provider),
        (unquote(user), unquote(password)) if userinfo else None,
        tuple(parse_qsl(parts.query)),
        _openai_headers() if name == "openai" else (),
    )


def check_key(endpoint: Endpoint) -> None:
    if endpoint.provider.hosted and not endpoint.key:
        variable = endpoint.provider.key_variables[0]
        raise KeyRefused(f"{endpoint.provider_name}/ models need an API key. Set {variable}.")


def _check_hosted(settings: ModelSettings, name: str, model: str) -> None:
    if settings.base_url:
        raise InputError(
            f"{name}/ models take no `base_url=`: their key goes to {name}'s own host only. "
            + _USE_SERVER.format(model=model)
        )
    if name == "openai" and (elsewhere := os.environ.get("OPENAI_BASE_URL", "").strip()):
        if not re.match(r"https://api\.openai\.com(:443)?(/|$)", elsewhere, re.IGNORECASE):
            raise InputError(
                "OPENAI_BASE_URL names another host, and openai/ sends its key to OpenAI only. "
                "Unset it to call OpenAI. " + _USE_SERVER.format(model=model)
            )
    elif name == "anthropic" and settings.reasoning_effort:
        raise InputError(
            "Anthropic's OpenAI-compatible API ignores `reasoning_effort=`. Leave it out, or "
            "reach the model through openrouter/."
        )


def _split_url(address: str) -> SplitResult:
    try:
        parts = urlsplit(address.strip())
        # A bare / ? or # in a password ends the host early, and would leave the rest in view.
        spilled = "@" in parts.path + parts.fragment + parts.query.partition("=")[0]
        usable = parts.hostname and parts.port != 0 and not re.search(r"\s", parts.geturl())
        if parts.scheme in ("http", "https") and usable and not spilled:
            return parts
    except ValueError:
        pass
    raise InputError(
        "`base_url=` is not a usable address. Write it like http://localhost:8000/v1, with any "
        "sign in a password percent-encoded."
    )


def _key(provider: Provider) -> str:
    for variable in provider.key_variables:
        if key := _header_value(variable, os.environ.get(variable, "")):
            return key
    return ""


def _openai_headers() -> tuple[tuple[str, str], ...]:
    """The headers that OpenAI's own SDK takes from the environment."""
    variables = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}
    headers = {name: _header_value(var, os.environ.get(var, "")) for name, var in variables.items()}
    for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines():
        name, _, value = _header_value("OPENAI_CUSTOM_HEADERS", line).partition(":")
        headers[name.strip()] = value.strip()
    return tuple((name, value) for name, value in headers.items() if name and value)


def _header_value(variable: str, text: str) -> str:
    text = text.strip()
    if not (text.isascii() and text.isprintable()):
        raise InputError(f"{variable} holds a line break or another sign that can't be sent.")
    return text


def _timeout() -> float:
    seconds = os.environ.get("PCSUBQ_TIMEOUT") or str(DEFAULT_TIMEOUT)
    if not re.fullmatch(r"\d+(\.\d*)?", seconds) or not float(seconds):
        raise InputError(f"PCSUBQ_TIMEOUT must be a number of seconds, not {seconds!r}.")
    return float(seconds)
