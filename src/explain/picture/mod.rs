//! Boards, steps and hints as SVG.
