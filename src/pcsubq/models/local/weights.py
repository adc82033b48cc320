"""Finds a model's files, in a folder or on the Hugging Face Hub, and tells one set from another."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path

from pcsubq.errors import InputError, ModelError
from pcsubq.models.errors import KeyRefused, ServerUnreachable, UnknownModel
from pcsubq.models.notices import notify

_ADAPTER_CONFIG = "adapter_config.json"
_ADAPTER_WEIGHTS = {"adapter_model.safetensors", "adapter_model.bin"}
_SMALL_FILES = {
    "config.json",
    "generation_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "tokenizer.model",
    "tekken.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "vocab.json",
    "merges.txt",
    "chat_template.jinja",
    "chat_template.json",
}
# In order of preference. Repositories often hold the same weights in several formats.
_WEIGHT_FORMATS = (("model", ".safetensors"), ("pytorch_model", ".bin"))


@dataclass(frozen=True, slots=True)
class Weights:
    name: str  # a folder or a repository
    fingerprint: str  # a hash of a folder's files, or a repository's commit
    folder: Path | None = None  # None until the files have been downloaded
    missing: dict[str, int] = field(default_factory=dict)  # each file's size in bytes
    adapter: Path | None = None  # a PEFT adapter's folder; the other files are then its base's
    repository: str = ""  # where the missing files come from, and at which commit
    commit: str = ""

    def fetch(self) -> Path:
        """The folder with every file that the model needs."""
        if self.folder:
            return self.folder
        from huggingface_hub import hf_hub_download

        if self.missing:
            size = sum(self.missing.values())
            notify(f"Downloading {_megabytes(size)} for {self.repository} from Hugging Face.")
        download = partial(hf_hub_download, self.repository)
        with _on_hub(self.repository):
            for file in self.missing:
                download(file, revision=self.commit)
            # Asking by branch notes its commit, by which later runs find the files offline.
            download("config.json")
            return Path(download("config.json", revision=self.commit)).parent


def is_folder(name: str) -> bool:
    return Path(name).expanduser().is_dir()


def has_tokenizer(folder: Path) -> bool:
    return any(path.is_file() for path in folder.glob("tokenizer*"))


def check_name(name: str) -> None:
    if base := _base_of(name):
        try:
            check_name(base)
        except InputError as error:
            raise InputError(f"{name} is an adapter for {base}. {error}") from None
        if not find_spec("peft"):
            raise InputError(f"{name} is a PEFT adapter. Loading it needs: pip install peft")
    elif is_folder(name):
        if not _is_whole(Path(name).expanduser()):
            raise InputError(
                f"The folder {name} holds no whole model. It needs config.json, a tokenizer and "
                "the weights, as transformers' save_pretrained writes them."
            )
    elif name.startswith(("/", ".", "~")) or name.count("/") > 1 or set(name) & set("\\: "):
        raise InputError(f"There is no folder {name}, and no Hugging Face model has such a name.")


def locate(name: str) -> Weights:
    """Where the files are. The Hub is asked only if some of them are not on this machine."""
    if not is_folder(name):
        with _on_hub(name):
            return _locate_on_hub(name)
    folder = Path(name).expanduser().resolve()
    if base := _base_of(name):
        under = locate(base)
        both = hashlib.sha256(f"{under.fingerprint} {_hash_folder(folder)}".encode()).hexdigest()
        return replace(under, name=name, fingerprint=both, adapter=folder)
    return Weights(name, _hash_folder(folder), folder)


def _base_of(name: str) -> str | None:
    """The name of the base model, if `name` is the folder of a PEFT adapter."""
    folder = Path(name).expanduser()
    if not (folder / _ADAPTER_CONFIG).is_file():
        return None
    try:
        config = json.loads((folder / _ADAPTER_CONFIG).read_bytes())
        base = config["base_model_name_or_path"]
    except (ValueError, LookupError, TypeError):
        base = None
    if not base or not isinstance(base, str):
        raise InputError(f"{folder / _ADAPTER_CONFIG} names no base_model_name_or_path.")
    if not any((folder / file).is_file() for file in _ADAPTER_WEIGHTS):
        raise InputError(f"The adapter in {name} lacks its weights, adapter_model.safetensors.")
    if (Path(base).expanduser() / _ADAPTER_CONFIG).is_file():
        raise InputError(f"The base of the adapter in {name} is an adapter too. Merge that first.")
    if config.get("revision") not in (None, "main") and not is_folder(base):
        raise InputError(
            f"The adapter in {name} is for revision {config['revision']} of {base}. Download that "
            f"to a folder, and name the folder as base_model_name_or_path in {_ADAPTER_CONFIG}."
        )
    return base


def _locate_on_hub(name: str) -> Weights:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, model_info, try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json")
    if isinstance(config, str) and _is_whole(folder := Path(config).parent):
        return Weights(name, folder.name, folder)
    info = model_info(name, files_metadata=True, timeout=30)
    sizes = {file.rfilename: file.size for file in info.siblings or ()}
    if _ADAPTER_CONFIG in sizes and not _weight_files(sizes):
        raise UnknownModel(f"{name} is a PEFT adapter. Download it, and name its folder.")
    if "config.json" not in sizes or not _weight_files(sizes):
        raise UnknownModel(
            f"{name} has no weights that transformers can load. For a GGUF file, start "
            "llama.cpp or Ollama, and use a server/ or ollama/ model."
        )
    missing = {  # A mirror of the Hub may list files without their sizes.
        file: sizes[file] or get_hf_file_metadata(hf_hub_url(name, file)).size or 0
        for file in _needed(sizes)
        if not isinstance(try_to_load_from_cache(name, file, revision=info.sha), str)
    }
    return Weights(name, str(info.sha), missing=missing, repository=name, commit=str(info.sha))


def _weight_files(files: Iterable[str]) -> list[str]:
    for stem, suffix in _WEIGHT_FORMATS:
        found = [
            file
            for file in files
            if file.startswith((f"{stem}{suffix}", f"{stem}-"))
            and file.endswith((suffix, f"{suffix}.index.json"))
            and "/" not in file
        ]
        if found:
            return sorted(found)
    return []


def _needed(files: Iterable[str]) -> list[str]:
    """Small files first: once the weights are here, so is everything else."""
    return sorted(_SMALL_FILES.intersection(files)) + _weight_files(files)


def _is_whole(folder: Path) -> bool:
    files = {path.name for path in folder.iterdir() if path.is_file()}
    wanted = set(_weight_files(files))
    for index in [file for file in wanted if file.endswith(".json")]:
        wanted.update(json.loads((folder / index).read_bytes())["weight_map"].values())
    lacks_index = any("-of-" in file for file in wanted) and not any(
        file.endswith(".json") for file in wanted
    )
    has_files = bool(wanted) and wanted | {"config.json"} <= files
    return has_files and has_tokenizer(folder) and not lacks_index


def _hash_folder(folder: Path) -> str:
    present = [path.name for path in folder.iterdir()]
    files = _needed(present) + sorted({_ADAPTER_CONFIG, *_ADAPTER_WEIGHTS}.intersection(present))
    with ThreadPoolExecutor() as threads:
        digests = threads.map(lambda file: _hash_file(folder / file), files)
        listing = json.dumps(dict(zip(files, digests, strict=True)))
    return hashlib.sha256(listing.encode()).hexdigest()


def _hash_file(path: Path) -> str:
    state = path.stat()
    return _hash_version(path, (state.st_size, state.st_mtime_ns, state.st_ctime_ns))


@lru_cache(maxsize=1024)
def _hash_version(path: Path, _version: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def _on_hub(name: str) -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # the client lets its HTTP library's own errors through
        raise _hub_failure(name, error) from error


def _hub_failure(name: str, error: Exception) -> ModelError:
    from huggingface_hub.errors import GatedRepoError, HFValidationError

    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, GatedRepoError):
        return KeyRefused(f"{name} is gated. Accept its terms on Hugging Face, and set HF_TOKEN.")
    if status in (401, 403, 404) or isinstance(error, HFValidationError):
        return UnknownModel(
            f"{name} is neither a folder nor a model that Hugging Face serves to you. "
            "Check the name; a private model needs HF_TOKEN."
        )
    reason = str(error).partition("\n")[0] or type(error).__name__
    return ServerUnreachable(f"Can't download {name} from Hugging Face: {reason}")


def _megabytes(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(1, round(size / 1e6))} MB"
