//! lz-string. The crate that packs it cannot unpack under a limit, nor say where a payload goes wrong.

use std::collections::BinaryHeap;
use std::ops::Range;

use crate::error::{Error, Result};

/// In UTF-16 units. The largest grid, full of rules, needs a fifth of this.
const LONGEST_TEXT: usize = 1 << 20;
/// The signs read and written by all tries at mending one link.
const MOST_WORK: usize = 1 << 21;
/// Unpacking goes wrong soon after a lost sign, so only the last few slashes before that are suspects.
const SUSPECTS: usize = 8;
const SLASH: u8 = 63;

pub fn pack(text: &str) -> String {
    // The crate's own padding is too long.
    let signs = lz_str::compress_to_base64(text).replace('=', "");
    format!("{signs:=<0$}", signs.len().next_multiple_of(4))
}

/// In either alphabet.
pub fn bits_of(sign: char) -> Option<u8> {
    Some(match sign {
        'A'..='Z' => sign as u8 - b'A',
        'a'..='z' => sign as u8 - b'a' + 26,
        '0'..='9' => sign as u8 - b'0' + 52,
        '+' => 62,
        '/' | '-' => SLASH,
        _ => return None,
    })
}

/// What `parse` makes of the first payload that it accepts. Chat programs turn `//` into `/`, so slashes are doubled
/// wherever that gets unpacking further.
pub fn unpack<T>(payloads: Vec<Vec<u8>>, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
    let mut tries = Vec::from_iter(payloads.into_iter().map(|payload| (0, payload)));
    let (mut failures, mut work) = (BinaryHeap::new(), 0);
    loop {
        for (to_beat, payload) in tries {
            let mut unpacker = Unpacker::new(&payload);
            let is_whole = unpacker.run().is_some();
            if unpacker.text.len() > LONGEST_TEXT {
                return Err(Error::Parse(
                    "this link unpacks to more than the limit of 1 MiB: export it again without pictures or long texts".into(),
                ));
            } else if is_whole
                && let Some(parsed) = parse(&String::from_utf16_lossy(&unpacker.text))
            {
                return Ok(Some(parsed));
            }
            let reached = unpacker.bit.div_ceil(6).min(payload.len());
            work += payload.len() + unpacker.text.len();
            if work > MOST_WORK {
                return Ok(None);
            } else if reached > to_beat {
                failures.push((reached, payload));
            }
        }
        let Some((reached, payload)) = failures.pop() else {
            return Ok(None);
        };
        let slashes = (0..reached).rev().filter(|&at| payload[at] == SLASH);
        let doubled = |at| (reached + 1, [&payload[..=at], &payload[at..]].concat());
        tries = slashes.take(SUSPECTS).map(doubled).collect();
    }
}

struct Unpacker<'a> {
    payload: &'a [u8],
    bit: usize,
    text: Vec<u16>,
}

impl<'a> Unpacker<'a> {
    fn new(payload: &'a [u8]) -> Self {
        let (bit, text) = Default::default();
        Self { payload, bit, text }
    }

    /// Each sign gives its high bit first, and a number takes its low bit first.
    fn number(&mut self, width: u32) -> Option<usize> {
        (0..width).try_fold(0, |number, place| {
            let bit = self.payload.get(self.bit / 6)? >> (5 - self.bit % 6) & 1;
            self.bit += 1;
            Some(number | usize::from(bit) << place)
        })
    }

    /// Fails at a wrong code, at the end of the payload and past the limit.
    fn run(&mut self) -> Option<()> {
        const RESERVED: usize = 3;
        // Every entry has been written before, so it is kept as a place in the text.
        let (mut entries, mut last) = (Vec::<Range<usize>>::new(), None::<Range<usize>>);
        while self.text.len() <= LONGEST_TEXT {
            let (start, next_free) = (self.text.len(), RESERVED + entries.len());
            match self.number(next_free.ilog2() + 1)? {
                code @ (0 | 1) => {
                    let unit = self.number(8 << code)?;
                    self.text.push(unit as u16);
                    entries.push(start..start + 1);
                }
                2 => return Some(()),
                code if code == next_free => {
                    let last = last.clone()?;
                    self.text.extend_from_within(last.clone());
                    self.text.push(self.text[last.start]);
                }
                code => self
                    .text
                    .extend_from_within(entries.get(code - RESERVED)?.clone()),
            }
            entries.extend(last.map(|last| last.start..start + 1));
            last = Some(start..self.text.len());
        }
        None
    }
}
