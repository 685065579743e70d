"""Text in any script.

Western text is set in Helvetica, which every reader has. Other characters are copied from this machine's fonts into
the file. Failing that, Japanese and Korean name the standard fonts that a reader supplies itself.
"""

import hashlib
import io
import itertools
import os
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from fontTools import fontBuilder, ttLib  # type: ignore[import-untyped]
from fontTools.pens import cu2quPen, recordingPen, transformPen, ttGlyphPen  # type: ignore[import-untyped]
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

_FONT_FOLDERS = [
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
]
# How the names of suitable font files begin, best first.
_FONT_FILES = [
    *("notosanscjk-regular", "notosanscjk", "sourcehansans", "notosansjp", "notosanskr"),
    *("ヒラギノ角ゴシック w3", "applesdgothicneo", "yugothr", "meiryo", "msgothic", "malgun."),
    *(
        "ipaexg",
        "ipag",
        "nanumgothic.",
        "droidsansfallback",
        "dejavusans.",
        "notosans-regular",
        "arial unicode",
        "arial.",
    ),
]
# A reader's own fonts, with a codec that tells which characters each has.
_READER_FONTS = {"HeiseiKakuGo-W5": "euc_jp", "HYGothic-Medium": "cp949"}
_EM = 1000
_FORBIDS_EMBEDDING = 0x0002


class Lettering:
    """Draws text on one canvas. It is told beforehand of every text that may need more than Helvetica."""

    def __init__(self, canvas: Canvas, texts: Iterable[str]) -> None:
        self._canvas = canvas
        wanted = {character for text in map(_tidy, texts) if not _fits(text, "cp1252") for character in text}
        glyphs = _find_glyphs(wanted)
        self._fonts = dict.fromkeys(glyphs, _embed(glyphs)) if glyphs else {}
        missing = sorted(character for character in wanted - glyphs.keys() if not _fits(character, "cp1252"))
        for font, codec in _READER_FONTS.items():
            if supplied := [each for each in missing if each not in self._fonts and _fits(each, codec)]:
                pdfmetrics.registerFont(UnicodeCIDFont(font))
                self._fonts |= dict.fromkeys(supplied, font)
        if lost := "".join(character for character in missing if character not in self._fonts):
            warnings.warn(f"no font here has {lost!r}, which will print as boxes: leave it out", stacklevel=4)

    def width(self, text: str, size: float, *, bold: bool = False) -> float:
        return sum(pdfmetrics.stringWidth(run, font, size) for font, run in self._runs(text, bold))

    def draw(self, text: str, x: float, y: float, size: float, *, bold: bool = False, align: float = 0.5) -> None:
        """`align` is the share of the text that lies left of `x`."""
        line = self._canvas.beginText(x - align * self.width(text, size, bold=bold), y)
        for font, run in self._runs(text, bold):
            line.setFont(font, size)
            line.textOut(run)
        self._canvas.drawText(line)

    def _runs(self, text: str, bold: bool) -> Iterator[tuple[str, str]]:
        text, helvetica = _tidy(text), "Helvetica-Bold" if bold else "Helvetica"
        fonts = {} if _fits(text, "cp1252") else self._fonts
        for font, run in itertools.groupby(text, lambda character: fonts.get(character, helvetica)):
            yield font, "".join(run)


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _fits(text: str, codec: str) -> bool:
    return text.encode(codec, errors="ignore").decode(codec) == text


def _font_files() -> list[Path]:
    folders = (Path(os.path.expanduser(os.path.expandvars(folder))) for folder in _FONT_FOLDERS)
    files = sorted(file for folder in folders for file in folder.rglob("*.[ot]t[cf]"))
    names = {file: _tidy(file.name).lower() for file in files}
    return list(dict.fromkeys(file for start in _FONT_FILES for file in files if names[file].startswith(start)))


def _find_glyphs(wanted: set[str]) -> dict[str, tuple[Any, int]]:
    """The outline and width of each character that some font has."""
    glyphs: dict[str, tuple[Any, int]] = {}
    for file in _font_files() if wanted else []:
        try:
            with ttLib.TTFont(file, fontNumber=0, lazy=True) as font:
                glyphs |= _copy_glyphs(font, wanted - glyphs.keys())
        except (OSError, KeyError, ttLib.TTLibError):
            continue
        if len(glyphs) == len(wanted):
            break
    return glyphs


def _copy_glyphs(font: Any, wanted: set[str]) -> dict[str, tuple[Any, int]]:
    """As TrueType outlines, the only kind that reportlab embeds. Most Japanese and Korean fonts have the other kind."""
    if font["OS/2"].fsType == _FORBIDS_EMBEDDING:
        return {}
    names, source, scale = font.getBestCmap() or {}, font.getGlyphSet(), _EM / font["head"].unitsPerEm
    glyphs = {}
    for character in wanted:
        if name := names.get(ord(character)):
            outline, pen = recordingPen.DecomposingRecordingPen(source), ttGlyphPen.TTGlyphPen(None)
            source[name].draw(outline)
            outline.replay(transformPen.TransformPen(cu2quPen.Cu2QuPen(pen, max_err=1), (scale, 0, 0, scale, 0, 0)))
            glyphs[character] = pen.glyph(), round(source[name].width * scale)
    return glyphs


def _embed(glyphs: dict[str, tuple[Any, int]]) -> str:
    """Registers a font of just these glyphs, and returns its name."""
    characters = sorted(glyphs)
    # reportlab keeps fonts by name for the life of the process.
    name = "Text" + hashlib.sha256("".join(characters).encode()).hexdigest()[:12]
    named = {".notdef": (ttGlyphPen.TTGlyphPen(None).glyph(), _EM)} | {f"u{ord(c):X}": glyphs[c] for c in characters}
    builder = fontBuilder.FontBuilder(_EM, isTTF=True)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap({ord(character): f"u{ord(character):X}" for character in characters})
    builder.setupGlyf({key: outline for key, (outline, _) in named.items()})
    builder.setupHorizontalMetrics({key: (width, outline.xMin) for key, (outline, width) in named.items()})
    builder.setupHorizontalHeader(ascent=880, descent=-120)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupOS2(fsType=0, sTypoAscender=880, sTypoDescender=-120)
    builder.setupPost()
    file = io.BytesIO()
    builder.save(file)
    file.seek(0)
    pdfmetrics.registerFont(TTFont(name, file))
    return name
