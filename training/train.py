"""Retrains the weights that read a photographed cell. docs/photos.md says what it needs."""

from pathlib import Path

import cv2
import examples
import network
import numpy as np
import sources
import torch
from cells import CLASSES, EITHER, PRINTED, SHIFT, TURNED, VIEW, WRITTEN, Cells, Random, normalised
from glyphs import Glyphs
from photos import photos

WEIGHTS = Path(__file__).parents[1] / "src/scan/weights.bin"
BATCH = 128

# For each label, the classes that are right.
RIGHT = torch.cat([torch.eye(CLASSES), torch.eye(CLASSES)[PRINTED:WRITTEN] + torch.eye(CLASSES)[WRITTEN:TURNED]])
assert len(RIGHT) == EITHER + 9


def gathered(corpus: Path, glyphs: Glyphs, grids: int, random: Random) -> Cells:
    parts = [examples.rendered(glyphs, random) for _ in range(grids)]
    for photo in photos(corpus):
        if not photo.held_out and photo.corners is not None:
            parts += examples.rephotographed(photo, 2 if photo.group == "printed" else 8, random)
    return Cells.joined(parts)


def batch(cells: Cells, random: Random) -> tuple[torch.Tensor, torch.Tensor]:
    chosen = random.integers(len(cells.labels), size=BATCH)
    left, top = np.clip(np.round(random.normal(SHIFT, 1, (2, BATCH))), 0, 2 * SHIFT).astype(int)
    views = np.lib.stride_tricks.sliding_window_view(cells.pixels, (VIEW, VIEW), axis=(1, 2))[chosen, top, left]
    views = normalised(views.astype(np.float32), cells.contrast[chosen] * np.exp(random.normal(0, 0.25, BATCH)))
    labels = cells.labels[chosen]
    for turns in (1, 2, 3):
        some = slice(4 * turns, 4 * turns + 4)
        views[some] = np.rot90(views[some], -turns, axes=(1, 2))
        labels[some] = np.where(labels[some] >= PRINTED, TURNED + turns - 1, labels[some])
    return torch.from_numpy(views[..., None]).permute(0, 3, 1, 2), torch.from_numpy(labels)


def trained(cells: Cells, steps: int, random: Random) -> torch.nn.Sequential:
    model = network.untrained().to(memory_format=torch.channels_last)
    kernels, others = ([p for p in model.parameters() if (p.ndim > 1) == wanted] for wanted in (True, False))
    optimiser = torch.optim.AdamW([{"params": kernels, "weight_decay": 0.05}, {"params": others}], weight_decay=0)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.1)
    losses = []
    for step in range(1, steps + 1):
        views, labels = batch(cells, random)
        with torch.autocast("cpu", torch.bfloat16):
            scores = model(views)
        logs = scores.float().log_softmax(1)
        # The second term keeps it from being surer than its labels deserve.
        loss = -(logs + RIGHT[labels].log()).logsumexp(1).mean() - 0.002 * logs.mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0:
            print(f"step {step}: loss {np.mean(losses[-500:]):.4f}", flush=True)
    return model


def main() -> None:
    parser = sources.parser(__doc__)
    parser.add_argument("--grids", type=int, default=7000, help="how many to render")
    parser.add_argument("--steps", type=int, default=24000)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    corpus = sources.corpus()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    glyphs = Glyphs.load(arguments.fonts, arguments.handwriting, held_out=False)
    cells = gathered(corpus, glyphs, arguments.grids, random)
    arguments.output.write_bytes(network.packed(trained(cells, arguments.steps, random)))


if __name__ == "__main__":
    main()
