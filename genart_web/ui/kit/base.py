"""The three Panel components that all others are made of: `Html`, `Box` and `Fold`.

They draw the browser's own buttons and fields, which work by touch, keyboard and screen reader,
and one component serves a whole form, which keeps the page's tasks short on a slow machine.
"""

from collections.abc import Callable, Iterable
from typing import Any, Self

import param
from markupsafe import Markup, escape
from panel.custom import Children, JSComponent
from panel.reactive import Reactive

from genart_web.ui import session


def html(template: str, *values: Any, **named: Any) -> Markup:
    """Fill in a template as `str.format` does. Values are escaped unless they are markup already,
    and a list stands for its items in a row.

    >>> html("<ul>{}</ul>", [html("<li>{}</li>", "<b>")])
    Markup('<ul><li>&lt;b&gt;</li></ul>')
    """

    def joined(value: Any) -> Any:
        return Markup().join(value) if isinstance(value, list) else value

    return Markup(template).format(*map(joined, values), **{k: joined(v) for k, v in named.items()})


def button(
    label: str,
    action: str,
    value: object = "",
    kind: str = "",
    *,
    enabled: bool = True,
    pressed: bool | None = None,
    title: str = "",
) -> Markup:
    """A button whose click calls the handler of `action` with `value`, as a string.

    `kind` is "primary", "large", "quiet" or "chip". `title` names a button that shows a symbol.
    """
    states = [
        html(" disabled" * (not enabled)),
        html(' aria-pressed="{}"', str(pressed).lower()) if pressed is not None else "",
        html(' title="{0}" aria-label="{0}"', title) if title else "",
    ]
    template = '<button type="button" class="{}" data-action="{}" data-value="{}"{}>{}</button>'
    return html(template, kind, action, value, states, label)


class Unstyled(Reactive):
    """Does without the style sheets that Panel would link into every shadow root."""

    def _process_param_change(self, params: dict[str, Any]) -> dict[str, Any]:
        return super()._process_param_change(
            {k: v for k, v in params.items() if k != "stylesheets"}
        )


class Component(Unstyled, JSComponent):
    """Base of our components. In JavaScript, `prepare` gives one the kit's styles."""

    classes = param.String(doc="Classes of kit.css, or of the studio's styles.css.")
    _design = None

    def _update_design(self, explicit: bool = True) -> None:
        """Panel's default design would import widgets, and go over every change."""


class Viewer(param.Parameterized):
    """Has a `view`, and stands for it among a box's objects.

    Panel's class of this name would import all its widgets.
    """

    view: Any

    def __panel__(self) -> Any:
        return self.view


def _script(name: str) -> str:
    """Panel sends a script with every component, so this one only points to site/js/NAME.js."""
    return f"export const render = genart.{name};"


class Html(Component):
    """Markup that is updated in place, and that reports what the visitor does to it.

    | In the markup              | The handler of that name is called                              |
    |----------------------------|-----------------------------------------------------------------|
    | `data-action`              | on a click, with its `data-value`                               |
    | `name`, on a field         | on a change, with its text, number or checked state             |
    | ... and `data-live`        | also while it is being dragged or typed in                      |
    | `name`, on a file field    | with the page's description of the files (see `FileDrop`)       |
    | `data-hover`               | with its `data-value` as the pointer enters, None as it leaves  |
    | `data-point`               | with `[x, y]`, from 0 to 1, as the pointer moves, or None       |
    | `data-drag`                | on release, with the `[x, y]` points passed; `data-ink` colours |
    |                            | a line drawn under the pointer meanwhile                        |
    | `data-pan`, round an image | with `[right, down, factor]` after a drag, pinch, wheel or key  |
    """

    markup = param.String()
    _esm = _script("html")

    def __init__(self, content: str = "", classes: str = "", **params: Any) -> None:
        super().__init__(markup=str(escape(content)), classes=classes, **params)
        self._handlers: dict[str, Callable[..., Any]] = {}
        self._held: list[object] = []

    def show(self, content: str | list[Any], hold: Iterable[object] = ()) -> None:
        """Show markup, or plain text as text. `hold` keeps its pictures' addresses alive."""
        self._held = list(hold)
        self.markup = str(html("{}", content))

    def on(self, name: str, handler: Callable[[Any], Any]) -> Self:
        """Set the handler, plain or asynchronous, for an action or a field."""
        self._handlers[name] = handler
        return self

    def reset_fields(self) -> None:
        """Put back what the markup says in fields that the visitor has changed."""
        self._send_msg("reset")

    def _handle_msg(self, data: dict[str, Any]) -> None:
        if data["name"] in self._handlers:
            session.current().acting = True
            session.current().handle(self._handlers[data["name"]], data["value"])


class Box(Component):
    """Components in an arrangement of kit.css: "stack", "row", "columns" and so on."""

    objects = Children()
    _esm = _script("box")

    def __init__(self, *objects: Any, classes: str = "stack", **params: Any) -> None:
        super().__init__(objects=list(objects), classes=classes, **params)


class Fold(Component):
    """A title that opens onto more. The contents reach the page when it is first opened."""

    title = param.String()
    open = param.Boolean()
    objects = Children()
    _esm = _script("box")

    def __init__(self, title: str, *contents: Any, **params: Any) -> None:
        super().__init__(title=title, **params)
        self._contents = list(contents)
        self._fill()

    @param.depends("open", watch=True)
    def _fill(self) -> None:
        if self.open and not self.objects:
            self.objects = self._contents
