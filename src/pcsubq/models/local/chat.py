"""Puts a prompt into a model's chat template, with the user's system prompt and arguments."""

from inspect import signature
from typing import Any

import jinja2

from pcsubq.models.arguments import template_arguments
from pcsubq.models.errors import SettingRefused
from pcsubq.models.local.choosing import FILTERS
from pcsubq.models.protocol import ModelSettings

OPENS_THINKING, ENDS_THINKING = "<think>", "</think>"


class Chat:
    """Raises `SettingRefused` for a setting that the template would ignore."""

    def __init__(self, name: str, tokenizer: Any, settings: ModelSettings) -> None:
        self._name = name
        self._tokenizer = tokenizer
        self._template: str = tokenizer.get_chat_template() if tokenizer.chat_template else ""
        self._options = self._template_options(settings)
        self._system: list[dict[str, str]] = []
        if settings.system:
            self._add_system_prompt(settings.system)

        opening = self.render("?").rstrip()
        self.starts_in_thinking = opening.endswith(OPENS_THINKING)
        told_not_to = not self._options.get("enable_thinking", True)
        can_think = "think>" in self._template or "reasoning" in self._template
        self.may_think = can_think and not told_not_to and not opening.endswith(ENDS_THINKING)

    def render(self, prompt: str) -> str:
        """The text that the model reads. A model with no chat template continues the prompt."""
        if not self._template:
            return prompt
        turns = [*self._system, {"role": "user", "content": prompt}]
        return str(
            self._tokenizer.apply_chat_template(
                turns, tokenize=False, add_generation_prompt=True, **self._options
            )
        )

    def render_past_thinking(self, prompt: str) -> str:
        """The same with an empty block of thinking, after which a model answers at once."""
        if self.starts_in_thinking:
            return f"{self.render(prompt)}\n{ENDS_THINKING}\n\n"
        if self.may_think and ENDS_THINKING in self._template:
            return f"{self.render(prompt)}{OPENS_THINKING}\n\n{ENDS_THINKING}\n\n"
        return self.render(prompt)

    def _template_options(self, settings: ModelSettings) -> dict[str, Any]:
        tokens = jinja2.Environment().lex(self._template)
        known = {text for _, kind, text in tokens if kind == "name"}
        known -= set(signature(self._tokenizer.apply_chat_template).parameters)

        options: dict[str, Any] = {}
        if effort := settings.reasoning_effort:
            options = {"reasoning_effort": effort, "enable_thinking": effort != "none"}
            if known.isdisjoint(options):
                raise SettingRefused(
                    f"{self._name} has no setting for `reasoning_effort=`. Leave it out."
                )
        arguments = template_arguments(settings.model_args or {}, but=FILTERS)
        if unknown := arguments.keys() - known:
            raise SettingRefused(
                f"{self._name} can't honour {min(unknown)!r} in `model_args=`. An hf/ model takes "
                f"{', '.join(FILTERS)} and the variables of its chat template."
            )
        return options | arguments

    def _add_system_prompt(self, system: str) -> None:
        """Some templates raise on a system turn, and others drop it without a word."""
        renderings = set()
        try:
            for text in ("?", system + "?"):
                self._system = [{"role": "system", "content": text}]
                renderings.add(self.render("?"))
        except jinja2.TemplateError:
            renderings.clear()
        if len(renderings) < 2:
            raise SettingRefused(f"{self._name} takes no system prompt. Leave `system=` out.")
        self._system = [{"role": "system", "content": system}]
