"""Widgets made from the declarations of an engine's settings."""

import dataclasses
import random
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

import param
from markupsafe import Markup

from genart_web.core.errors import InputError
from genart_web.core.settings import Setting, Settings
from genart_web.ui.kit.base import Box, Html, button, html

_WIDEST_SLIDER = 100_000


class Controls(param.Parameterized):
    """A studio's settings, always valid, and any number of forms that show parts of them."""

    value = param.Parameter(doc="The current `Settings`. Setting it updates the forms.")

    def __init__(self, value: Settings) -> None:
        super().__init__(value=value)

    def update(self, **changes: Any) -> None:
        """Change some settings, or raise `InputError` and change none."""
        changed = dataclasses.replace(self.value, **changes)
        if changed != self.value:
            self.value = changed

    def watch(self, react: Callable[[], Any], *names: str) -> None:
        """Call `react` when one of the named settings changes, or any where none is named."""

        def changed(event: Any) -> None:
            if not names or any(getattr(event.old, n) != getattr(event.new, n) for n in names):
                react()

        self.param.watch(changed, "value")

    def form(
        self,
        *names: str,
        typed: bool = False,
        live: bool = False,
        hidden: Callable[[Any], Collection[str]] = lambda settings: (),
    ) -> Html:
        """Fields for the named settings, or for all.

        Numbers get sliders or, if `typed`, boxes. `live` sliders act while they are dragged.
        `hidden(settings)` names those that have no effect just now.
        """
        declared = {
            name: self.value.declarations()[name] for name in names or self.value.declarations()
        }
        view = Html(classes="stack tight" if typed else "stack")

        def draw() -> None:
            shown = [name for name in declared if name not in hidden(self.value)]
            view.show([field(n, declared[n], getattr(self.value, n), typed, live) for n in shown])

        def enter(name: str, choice: Any, entered: Any) -> None:
            setting, current = declared[name], getattr(self.value, name)
            if choice is not None:
                entered = [c for c in setting.choices if (entered if c == choice else c in current)]
            elif setting.choices is not None:
                entered = next(c for c in setting.choices if str(c) == entered)
            try:
                self.update(**{name: entered})
            except InputError:
                view.reset_fields()
                raise

        for name, setting in declared.items():
            view.on(name, partial(enter, name, None))
            for choice in setting.choices if isinstance(setting.default, tuple) else ():
                view.on(f"{name}:{choice}", partial(enter, name, choice))
        self.watch(draw)
        draw()
        return view

    def seed_form(self, start: Callable[[], Any]) -> Box:
        """The seed's field beside "New seed", which draws another and then calls `start`."""

        def shuffle(_: str) -> None:
            self.update(seed=random.SystemRandom().randrange(1, 100_000))
            start()

        new = Html(button("New seed", "shuffle")).on("shuffle", shuffle)
        return Box(self.form("seed"), new, classes="seed")


def checkbox(name: str, label: str, checked: bool, help: str = "") -> Markup:
    """A switch whose handler is called with its new state."""
    template = '<label class="check" title="{}"><input type="checkbox" name="{}"{}>{}</label>'
    return html(template, help, name, " checked" * checked, label)


def select(
    name: str, label: str, choices: Any, value: Any, help: str = "", inline: bool = False
) -> Markup:
    """A menu of `{value: words}` whose handler is called with the value, as a string."""
    options = [
        html('<option value="{}"{}>{}</option>', choice, " selected" * (choice == value), words)
        for choice, words in choices.items()
    ]
    menu = html('<select name="{}" aria-label="{}">{}</select>', name, label, options)
    return _labelled(label, help, menu, inline)


def _labelled(caption: str, help: str, control: Markup, inline: bool) -> Markup:
    template = '<label class="field{}" title="{}"><span class="caption">{}</span>{}</label>'
    return html(template, " inline" * inline, help, caption, control)


def field(
    name: str, setting: Setting, value: Any, typed: bool = False, live: bool = False
) -> Markup:
    """The widget of one setting."""
    if isinstance(setting.default, tuple) and setting.choices:
        boxes = [checkbox(f"{name}:{c}", words, c in value) for c, words in setting.choices.items()]
        template = (
            '<fieldset class="field" title="{}">'
            '<legend class="caption">{}</legend><div>{}</div></fieldset>'
        )
        return html(template, setting.help, setting.label, boxes)
    if setting.choices:
        return select(name, setting.label, setting.choices, value, setting.help, inline=typed)
    if setting.range is None:
        return checkbox(name, setting.label, value, setting.help)
    low, high = setting.range
    whole = isinstance(setting.default, int)
    typed = typed or high - low > _WIDEST_SLIDER
    step = (
        (1 if whole else "any") if typed else setting.step or (1 if whole else (high - low) / 100)
    )
    control = html(
        '<input type="{}" name="{}" aria-label="{}" min="{}" max="{}" step="{}" value="{}"{}>',
        *("number" if typed else "range", name, setting.label, low, high, step, f"{value:.12g}"),
        " data-live" * (live and not typed),
    )
    title = html("{} <var>{}</var>", setting.label, setting.symbol)
    if typed:
        caption = html('<span>{} <span class="soft">{}</span></span>', title, setting.unit)
    else:
        shown = '<span>{}</span><output aria-hidden="true"><span>{:g}</span> {}</output>'
        caption = html(shown, title, value, setting.unit)
    return _labelled(caption, setting.help, control, inline=typed)
