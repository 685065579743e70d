from pathlib import Path

import nbformat
from nbclient import NotebookClient

DOCS = Path(__file__).parents[2] / "docs"


def test_the_tour_runs_and_draws(tmp_path):
    notebook = nbformat.read(DOCS / "tour.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    shown = {
        cell.source.splitlines()[-1]: cell.outputs[-1].get("data", {}) for cell in notebook.cells if cell.get("outputs")
    }
    assert 'fill="pink"' in shown["hint"]["image/svg+xml"]
    assert "mistake" in shown["board.place(0, 0, 6).hint()"]["text/plain"]
    assert "Step 1 of" in shown["board.walkthrough()"]["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in shown["game"]
    assert (tmp_path / "sudoku.pdf").read_bytes().startswith(b"%PDF")
