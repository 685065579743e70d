"""The time to read a 12-megapixel photograph, from its JPEG's bytes, in Python and on the static page."""

import functools
import io
import sys
import threading
from http.server import ThreadingHTTPServer

import numpy as np
import sudoku_hint as sh
from bench_site import ROOT, SITE, QuietHandler
from harness import best_times, corpus, print_table
from PIL import Image

WATCH = """() => {
  document.addEventListener("change", () => { window.chosen = performance.now(); }, true);
  const dialog = document.querySelector("dialog");
  window.shown = new Promise((resolve) => {
    new MutationObserver(() => resolve(performance.now() - window.chosen)).observe(dialog, { attributes: true });
  });
}"""


def as_from_a_phone(picture: Image.Image) -> bytes:
    """The outside photographs were shrunk. Grain makes the file as large, and as slow to decode, as a phone's."""
    scale = (12e6 / (picture.width * picture.height)) ** 0.5
    pixels = np.asarray(picture.resize((round(picture.width * scale), round(picture.height * scale))))
    grain = np.random.default_rng(0).integers(-6, 7, (*pixels.shape[:2], 1), np.int16)
    file = io.BytesIO()
    Image.fromarray(np.clip(pixels + grain, 0, 255).astype(np.uint8)).save(file, "jpeg", quality=92)
    return file.getvalue()


def times_in_browser(files: list[bytes]) -> list[float]:
    """From choosing the file until the check is shown, each on a page just opened."""
    sys.path.append(str(ROOT / "tests" / "python"))
    from browsers import chromium

    times = []
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=SITE)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with chromium() as browser:
            for file in files:
                with browser.new_page() as page:
                    page.goto(f"http://127.0.0.1:{server.server_port}/")
                    page.wait_for_selector(".sh-game")
                    page.evaluate(WATCH)
                    page.set_input_files("[name=photo]", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": file})
                    page.wait_for_selector("dialog[open]")
                    times.append(page.evaluate("window.shown"))
    return times


def main() -> None:
    if not (folder := corpus("photos/kubiesa/val")):
        print("\nScanning is skipped: it needs the outside data.")
        return
    files = [as_from_a_phone(Image.open(path)) for path in sorted(folder.iterdir())[::8]]
    calls = {str(index): functools.partial(sh.scan, file) for index, file in enumerate(files)}
    times = {"Python, one thread": [1000 * time for time in best_times(calls, rounds=3).values()]}
    if SITE.exists():
        times["Chromium"] = times_in_browser(files)
    rows = [[where, round(np.median(each)), round(max(each))] for where, each in times.items()]
    title = f"{len(files)} photographs of 12 megapixels and {np.mean(list(map(len, files))) / 1e6:.1f} MB"
    print_table(title, ["Where", "Median, ms", "Slowest, ms"], rows)


if __name__ == "__main__":
    main()
