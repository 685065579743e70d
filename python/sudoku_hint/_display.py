"""Hints, steps and walkthroughs as HTML. It has no ids or style sheets, so any number can share a page."""

from html import escape
from importlib import import_module

from . import _core

# A notebook stores its outputs, and every step of a 25×25 grid would run to tens of megabytes.
_MOST_CHARACTERS = 5_000_000

_ROW = "display:flex;flex-wrap:wrap;gap:8px 20px;align-items:flex-start;margin:0;text-align:left"
_CAPTION = "flex:1 1 16em;max-width:36em;line-height:1.5;white-space:pre-wrap"
_RULE = "display:grid;grid-template-columns:auto 1fr;gap:8px;align-items:center;margin-top:4px;white-space:pre-wrap"
_CONTROLS = "display:flex;gap:10px;align-items:center;max-width:464px;margin-bottom:8px"
_BUTTON = "font:inherit;color:inherit;background:none;border:1px solid #8888;border-radius:6px;padding:5px 12px"
_SHOW_PAGE = "[...this.closest('[lang]').lastChild.children].forEach((page,i)=>page.hidden=i!=this.value)"
_TURN = "const s=this.parentNode.querySelector('input');s.stepUp({});s.dispatchEvent(new Event('input'))"
# JupyterLab looks for this on the focused element itself, and otherwise takes its keys as commands.
_KEEP_KEYS = 'data-lm-suppress-shortcuts="true"'


def figure(item: _core.Hint | _core.Step | _core.Verdict) -> str:
    """A picture beside its explanation."""
    return _figure(item.svg(), escape(item.explain()))


def hint(found: _core.Hint, told: int) -> str:
    """The cell, and then a page for each of the `told` steps if there are several. The last is left as a question."""
    if len(found.steps) < 2:
        return figure(found)
    text = _core.phrases("en", "viewer")
    pages = [figure(found)]
    for index in range(told):
        heading = text["step"].format(number=index + 1, count=told)
        page = _page(found.svg("pattern", step=index), heading, found.explain("pattern", step=index))
        pages.append(_if_trusted(page))
        if sum(map(len, pages)) > _MOST_CHARACTERS and index + 1 < told:
            pages.append(_if_trusted(escape(text["hint_cut_short"].format(index=index + 1))))
            break
    return _pager(pages, None, "en")


def viewer(walkthrough: _core.Walkthrough, title: str | None, lang: str) -> str:
    """Every step, and then the last position."""
    text, count = _core.phrases(lang, "viewer"), len(walkthrough)
    pages: list[str] = []
    room = _MOST_CHARACTERS
    for index in range(count):
        step = walkthrough[index]
        heading = text["step"].format(number=index + 1, count=count)
        pages.append(_page(step.svg(lang=lang), heading, step.explain(lang=lang)))
        room -= len(pages[-1])
        if room < 0 and index + 1 < count:
            ending = text["cut_short"].format(index=index + 1)
            break
    else:
        ending = text["solved" if walkthrough.solved else "no_further"]
    last = _core.board_in_play(walkthrough.board(len(pages)), False)
    return _pager([*pages, _page(last, ending, "")], title, lang) + _rules(walkthrough.board(0), lang)


def for_marimo(item: _core.Hint | _core.Walkthrough) -> object:
    """marimo drops event handlers from HTML, except in a frame."""
    marimo, html = import_module("marimo"), item._repr_html_()
    if _KEEP_KEYS not in html:
        return marimo.Html(html)
    return marimo.iframe(f'<div style="font-family:sans-serif">{html}</div>', height="720px")


def _pager(pages: list[str], title: str | None, lang: str) -> str:
    """One page at a time, with buttons and a slider."""
    text = _core.phrases(lang, "viewer")
    heading = f'<p style="font-weight:bold;font-size:1.2em">{escape(title)}</p>' if title else ""
    back, forth = (
        f'<button type="button" style="{_BUTTON}" {_KEEP_KEYS} onclick="{_TURN.format(by)}">'
        f"{escape(text[key])}</button>"
        for key, by in (("previous", -1), ("next", 1))
    )
    slider = (
        f'<input type="range" min="0" max="{len(pages) - 1}" value="0" autocomplete="off" style="flex:1;min-width:0" '
        f'aria-label="{escape(text["steps"])}" {_KEEP_KEYS} oninput="{_SHOW_PAGE}">'
    )
    controls = _if_trusted(f'<div style="{_CONTROLS}">{back}{slider}{forth}</div>')
    shown = "".join(f"<div{' hidden' if index else ''}>{page}</div>" for index, page in enumerate(pages))
    return f'<div lang="{lang}">{heading}{controls}<div aria-live="polite">{shown}</div></div>'


def _rules(board: _core.Board, lang: str) -> str:
    """Each rule beside its sign, and then the setter's own words."""
    rows = [f"{_if_trusted(svg)}<span>{escape(sentence)}</span>" for svg, sentence in board._statements(lang)]
    if prose := board._prose():
        rows.append(f'<span style="grid-column:1/3">{escape(prose)}</span>')
    return "".join(f'<div lang="{lang}" style="{_RULE}">{row}</div>' for row in rows)


def _page(svg: str, heading: str, words: str) -> str:
    return _figure(svg, f"<b>{escape(heading)}</b>\n{escape(words)}")


def _figure(svg: str, caption: str) -> str:
    return f'<figure style="{_ROW}">{_if_trusted(svg)}<figcaption style="{_CAPTION}">{caption}</figcaption></figure>'


def _if_trusted(html: str) -> str:
    """An untrusted notebook strips a picture to its digits and kills buttons. It drops `var()` too, hiding both."""
    return f'<div style="display:none;display:var(--sudoku-hint,contents)">{html}</div>'
