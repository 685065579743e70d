"""Hints, steps and walkthroughs as HTML. It has no ids or style sheets, so any number can share a page."""

from html import escape

from . import _core
from ._interface import words

# A notebook stores its outputs, and every step of a 25×25 grid would run to tens of megabytes.
_MOST_CHARACTERS = 5_000_000

_ROW = "display:flex;flex-wrap:wrap;gap:8px 20px;align-items:flex-start;margin:0;text-align:left"
_CAPTION = "flex:1 1 16em;max-width:36em;line-height:1.5;white-space:pre-wrap"
_BUTTON = "font:inherit;color:inherit;background:none;border:1px solid #8888;border-radius:6px;padding:5px 12px"
_SHOW_FRAME = "[...this.parentNode.nextElementSibling.children].forEach((frame,i)=>frame.hidden=i!=this.value)"
_TURN = "const s=this.parentNode.querySelector('input');s.stepUp({});s.dispatchEvent(new Event('input'))"


def figure(item: _core.Hint | _core.Step) -> str:
    """A picture beside its explanation."""
    return _figure(item.svg(), escape(item.explain()))


def viewer(walkthrough: _core.Walkthrough, title: str | None, lang: str) -> str:
    """One step at a time, with buttons and a slider."""
    text = words(lang)
    frames = _frames(walkthrough, lang)
    heading = f'<p style="font-weight:bold;font-size:1.2em">{escape(title)}</p>' if title else ""
    back, forth = (
        f'<button type="button" style="{_BUTTON}" onclick="{_TURN.format(by)}">{escape(text[key])}</button>'
        for key, by in (("previous", -1), ("next", 1))
    )
    slider = (
        f'<input type="range" min="0" max="{len(frames) - 1}" value="0" autocomplete="off" style="flex:1;min-width:0" '
        f'aria-label="{escape(text["steps"])}" oninput="{_SHOW_FRAME}">'
    )
    shown = "".join(f"<div{' hidden' if index else ''}>{frame}</div>" for index, frame in enumerate(frames))
    return (
        f'<div lang="{lang}" data-lm-suppress-shortcuts="true">{heading}'
        f'<div style="display:flex;gap:10px;align-items:center;max-width:464px;margin-bottom:8px">{back}{slider}{forth}'
        f'</div><div aria-live="polite">{shown}</div></div>'
    )


def _frames(walkthrough: _core.Walkthrough, lang: str) -> list[str]:
    text, count = words(lang), len(walkthrough)
    frames: list[str] = []
    room = _MOST_CHARACTERS
    for index in range(count):
        step = walkthrough[index]
        heading = text["step"].format(number=index + 1, count=count)
        frames.append(_figure(step.svg(lang=lang), f"<b>{escape(heading)}</b>\n{escape(step.explain(lang=lang))}"))
        room -= len(frames[-1])
        if room < 0 and index + 1 < count:
            ending = text["cut_short"].format(index=index + 1)
            break
    else:
        ending = text["solved" if walkthrough.solved else "no_further"]
    last = _core.board_in_play(walkthrough.board(len(frames)), False)
    return [*frames, _figure(last, f"<b>{escape(ending)}</b>")]


def _figure(svg: str, caption: str) -> str:
    return f'<figure style="{_ROW}">{svg}<figcaption style="{_CAPTION}">{caption}</figcaption></figure>'
