"""The controls beside the stage that are more than plain settings."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from genart_web import eeg, kants
from genart_web.core.errors import quoted
from genart_web.eeg.wording import counted
from genart_web.ui.kit import Html, button, html
from genart_web.ui.kit.form import checkbox, select
from genart_web.ui.sleep import night
from genart_web.ui.sleep.night import Night

if TYPE_CHECKING:
    from genart_web.ui.sleep.studio import Sleep

ALL_NIGHTS = "all"
_MOST_FLAGS = 4


class SidePanel:
    """The list of nights, the looks, the colours and relief, the lock, and the box to paste in."""

    def __init__(self, studio: "Sleep") -> None:
        self._studio = studio
        self.source = Html(classes="stack tight").on("sample", studio.choose_sample)
        self.source.on("select", lambda at: studio.select(studio.nights[int(at)]))
        self.source.on("remove", lambda at: studio.remove(studio.nights[int(at)]))
        self.looks = Html(classes="row")
        self.looks.on("look", lambda name: studio.controls.update(**kants.LOOKS[name]))
        self.finish = Html(classes="sleep-menus").on("height", self._set_height)
        self.finish.on("palette", lambda name: studio.controls.update(palette=name))
        self.lock = Html().on("lock", studio.lock)
        box = html(
            '<textarea name="table" rows="2" aria-label="Paste a table" '
            'placeholder="Or paste a table here, and click outside"></textarea>'
        )
        self.paste = Html(box).on("table", studio.take_text)

    def _set_height(self, key: str) -> None:
        self._studio.height = key
        self._studio.restyle()

    def draw(self) -> None:
        """Bring all the parts in step with the studio."""
        studio = self._studio
        swarm = studio.controls.value
        self._draw_source()
        chips = [
            button(name, "look", name, "chip", pressed=look.items() <= swarm.to_dict().items())
            for name, look in kants.LOOKS.items()
        ]
        self.looks.show(chips)
        table = next((one.table for one in studio.drawable), None)
        palettes = swarm.declarations()["palette"].choices
        relief = night.heights(table) if table else {"": "Flat"}
        self.finish.show(
            [
                select("palette", "Colours", palettes, swarm.palette),
                select("height", "Relief", relief, studio.height),
            ]
        )
        help = (
            "Later nights are then coloured on this drawing's scale, and can be compared with it."
        )
        self.lock.show(checkbox("lock", "Lock the colour scale", studio.locked is not None, help))

    def _draw_source(self) -> None:
        studio = self._studio
        nights = studio.nights
        names = [one.sample for one in nights]
        chosen = names[0] if len(names) == 1 else ALL_NIGHTS * (len(names) == 5 and all(names))
        samples = {**eeg.SAMPLES, ALL_NIGHTS: "All five simulated nights"}
        options = [
            html('<option value="{}"{}>{}</option>', name, " selected" * (name == chosen), words)
            for name, words in samples.items()
        ]
        prompt = html(
            '<option value="" disabled{}>Or try a sample…</option>', " selected" * (not chosen)
        )
        parts = [html('<select name="sample" aria-label="Sample">{}{}</select>', prompt, options)]
        if not chosen:
            items = [self._item(at, one) for at, one in enumerate(nights)]
            parts.append(html('<ul class="sleep-nights">{}</ul>', items))
        flag = '<p class="sleep-problem" role="status">{}</p>'
        studio.easel.flags.show([html(flag, text) for text in self._flags()])
        self.source.show(parts)

    def _item(self, at: int, one: Night) -> Markup:
        studio = self._studio
        several = len(studio.nights) > 1
        is_open = one is studio.current
        staged = f", staged by {one.staged_by}" if one.staged_by else ""
        notes = " ".join(one.table.notes) if one.table and is_open else ""
        problem = night.problem_of(one, studio.nights)
        return html(
            '<li><div class="row spread">{}{}</div><p class="small">{}</p>'
            '<p class="small">{}</p>{}</li>',
            button(one.title, "select", at, "quiet", pressed=is_open),
            button("×", "remove", at, "quiet", title=f"Remove {one.title}") if several else "",
            one.summary() + staged,
            notes,
            html('<p class="sleep-problem" role="alert">{}</p>', problem) if problem else "",
        )

    def _flags(self) -> list[str]:
        studio = self._studio
        named = [(one.table, one.title) for one in studio.drawable if one.table]
        if studio.locked_on is not None:
            named.insert(0, (studio.locked_on, "the locked scale"))
        flags = eeg.differences(*zip(*named, strict=True)) if named else []
        if len(studio.nights) > 1 and (left := len(studio.nights) - len(studio.drawable)):
            flags.insert(0, f"{counted(left, 'file')} could not be drawn. The list says why.")
        flags += [
            f"The hypnogram {quoted(one.title)} is waiting for its recording."
            for one in studio.spare_hypnograms
        ]
        if len(flags) > _MOST_FLAGS:
            return [
                *flags[: _MOST_FLAGS - 1],
                f"There are {len(flags) - _MOST_FLAGS + 1} more such.",
            ]
        return flags
