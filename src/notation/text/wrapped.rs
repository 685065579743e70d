//! A setter's link that a mail program or an editor has broken into lines.

use super::Scanner;
use crate::notation::coded::setters::{is_padding, is_whole};
use crate::notation::kind::Line;

impl Scanner {
    /// The line with as few of the next ones as make its link whole.
    pub(super) fn unwrapped(&mut self, mut first: Line) -> Line {
        let next = self
            .lines
            .iter()
            .take_while(|line| !line.has_link && !line.text.trim().is_empty());
        let parts = Vec::from_iter(
            [&first]
                .into_iter()
                .chain(next)
                .map(|line| line.text.as_str()),
        );
        let is_enough = |more: usize| is_whole(&parts[..=more].join("\n"));
        let most = parts.len() - 1;
        if most > 0 && !is_enough(0) && is_enough(most) {
            let more = Vec::from_iter(0..most).partition_point(|&more| !is_enough(more));
            first.text = parts[..=more].join("\n");
            self.lines.drain(..more);
        }
        while self
            .lines
            .front()
            .is_some_and(|line| is_padding(&line.text))
        {
            self.lines.pop_front();
        }
        first
    }
}
