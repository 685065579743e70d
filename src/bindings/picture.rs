//! Pictures, and how boards, hints and steps show themselves in a notebook.

use std::collections::BTreeMap;

use pyo3::prelude::*;

use super::board::PyBoard;
use super::hint::{PyHint, PyStep, PyVerdict, PyWalkthrough};
use crate::explain::picture::{self, Picture};
use crate::explain::words::{self, Language};
use crate::explain::{Lesson, Reveal};

/// Calls a function of the Python module that writes HTML.
fn html<'py>(name: &str, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
    py.import("sudoku_hint._display")?.getattr(name)
}

#[pymethods]
impl PyBoard {
    /// The board as SVG, under a `title` if there is one. With `candidates`, every open cell shows its own.
    #[pyo3(signature = (*, title=None, candidates=false))]
    fn svg(&self, title: Option<String>, candidates: bool) -> String {
        Picture::board(&self.0)
            .titled(title)
            .with_candidates(candidates)
            .svg()
    }

    /// The same with the rules stated in `lang`.
    fn _svg_in(&self, lang: &str, title: Option<String>, candidates: bool) -> PyResult<String> {
        let picture = Picture::board(&self.0).in_language(lang.parse()?);
        Ok(picture.titled(title).with_candidates(candidates).svg())
    }

    /// The sentence of each rule, after its sign as SVG.
    fn _statements(&self, lang: &str) -> PyResult<Vec<(String, String)>> {
        Ok(picture::rules(&self.0, lang.parse()?))
    }

    /// The instructions, fit to be shown.
    fn _prose(&self) -> Option<String> {
        words::prose(&self.0)
    }

    fn _repr_svg_(&self) -> String {
        self.svg(None, false)
    }
}

#[pymethods]
impl PyHint {
    /// The hint as SVG, giving away as much as `reveal` says, as for `explain`.
    ///
    /// "pattern" and "answer" draw the hardest step in full and the others lightly, or only `steps[step]`. `lang` is
    /// the language of the key and the text alternative.
    #[pyo3(signature = (reveal="cell", *, step=None, title=None, lang="en"))]
    fn svg(
        &self,
        reveal: &str,
        step: Option<i64>,
        title: Option<String>,
        lang: &str,
    ) -> PyResult<String> {
        Ok(
            Picture::hint(&self.0, reveal.parse()?, step, lang.parse()?)?
                .titled(title)
                .svg(),
        )
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg("cell", None, None, "en")
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        html("hint", this.py())?.call1((this, this.get()._told()))
    }

    /// How many of the steps it takes to tell the digit.
    fn _told(&self) -> usize {
        Lesson::new(&self.0.board, self.0.kind.steps()).told
    }

    /// How marimo shows it.
    fn _display_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        html("for_marimo", this.py())?.call1((this,))
    }
}

#[pymethods]
impl PyStep {
    /// The step as SVG, giving away as much as `reveal` says, as for `explain`. `lang` is the language of the key and
    /// the text alternative.
    #[pyo3(signature = (reveal="answer", *, title=None, lang="en"))]
    fn svg(&self, reveal: &str, title: Option<String>, lang: &str) -> PyResult<String> {
        let picture = Picture::step(
            &self.board,
            &self.step,
            Reveal::of_step(reveal)?,
            lang.parse()?,
        );
        Ok(picture.titled(title).svg())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg("answer", None, "en")
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        html("figure", this.py())?.call1((this,))
    }
}

#[pymethods]
impl PyVerdict {
    /// The move's cell and its proof as SVG. `lang` is the language of the key and the text alternative.
    #[pyo3(signature = (*, title=None, lang="en"))]
    fn svg(&self, title: Option<String>, lang: &str) -> PyResult<String> {
        Ok(Picture::verdict(&self.0, None, lang.parse()?)?
            .titled(title)
            .svg())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(None, "en")
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        html("figure", this.py())?.call1((this,))
    }
}

#[pymethods]
impl PyWalkthrough {
    /// Every step, numbered and named in `lang`, and the last position, as one SVG sheet.
    #[pyo3(signature = (*, lang="en"))]
    fn svg(&self, lang: &str) -> PyResult<String> {
        Ok(picture::sheet(&self.boards, &self.steps, lang.parse()?))
    }

    /// A viewer that steps back and forth, as HTML that needs nothing else. A notebook shows it by itself.
    #[pyo3(signature = (*, title=None, lang="en"))]
    fn html<'py>(
        this: &Bound<'py, Self>,
        title: Option<&str>,
        lang: &str,
    ) -> PyResult<Bound<'py, PyAny>> {
        let language: Language = lang.parse()?;
        html("viewer", this.py())?.call1((this, title, language.code()))
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::html(this, None, "en")
    }

    /// How marimo shows it.
    fn _display_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        html("for_marimo", this.py())?.call1((this,))
    }
}

/// A board as a game shows it.
#[pyfunction]
fn board_in_play(board: &PyBoard, candidates: bool) -> String {
    Picture::board(&board.0)
        .with_candidates(candidates)
        .in_play()
        .svg()
}

/// One table of a language's file, such as "viewer".
#[pyfunction]
fn phrases(lang: &str, table: &str) -> PyResult<BTreeMap<&'static str, &'static str>> {
    Ok(lang.parse::<Language>()?.table(table))
}

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(phrases, module)?)?;
    module.add_function(wrap_pyfunction!(board_in_play, module)?)
}
