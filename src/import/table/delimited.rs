//! Splits delimited text into cells.
//!
//! This is RFC 4180, and more that the `csv` crate does not take: `::`, runs of spaces, spaces
//! around quotes and `\"`. A quotation that is never closed is an error, not one long cell.

use super::row::Cells;
use super::text::{Record, line_ends};
use crate::Result;
use crate::import::wording::invalid;
use wide::u8x16;

/// What stands between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Byte(u8),
    DoubleColon,
    /// Any run of spaces and tabs.
    Spaces,
    /// Two spaces or more, as between aligned columns whose cells hold single ones.
    Gaps,
}

impl Separator {
    pub fn name(self) -> String {
        match self {
            Self::Byte(b',') => "comma".into(),
            Self::Byte(b';') => "semicolon".into(),
            Self::Byte(b'\t') => "tab".into(),
            Self::Byte(b'|') => "pipe".into(),
            Self::Byte(other) => format!("\"{}\"", other as char),
            Self::DoubleColon => "\"::\"".into(),
            Self::Spaces | Self::Gaps => "space".into(),
        }
    }

    /// The bytes that can start a separator.
    fn marks(self) -> [u8; 2] {
        match self {
            Self::Byte(byte) => [byte; 2],
            Self::DoubleColon => [b':'; 2],
            Self::Spaces | Self::Gaps => *b" \t",
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Spaces | Self::Gaps)
    }

    /// Splits the row that starts at `at`. Gives `None` if it may go on in text yet to come.
    #[inline]
    pub fn split(
        self,
        text: &str,
        at: usize,
        last: bool,
        cells: &mut Cells,
    ) -> Result<Option<Record>> {
        if let Self::Byte(byte) = self
            && let Some(end) = split_plain(byte, text.as_bytes(), at, cells)
        {
            return Ok(Some(Record { end, lines: 1 }));
        }
        cells.clear();
        self.split_any(text, at, last, cells)
    }

    fn split_any(
        self,
        text: &str,
        mut at: usize,
        last: bool,
        cells: &mut Cells,
    ) -> Result<Option<Record>> {
        let (bytes, marks) = (text.as_bytes(), self.marks());
        let mut lines = 1;
        loop {
            let mut end = None;
            if bytes.get(at).is_some_and(|&byte| byte <= b'"') {
                at = self.skip_spaces(bytes, at);
                if bytes.get(at) == Some(&b'"') {
                    match self.unquote(text, at, last, cells)? {
                        Quotation::Unfinished => return Ok(None),
                        Quotation::Literal => {}
                        Quotation::EndsAt(after) => {
                            lines += line_ends(&bytes[at..after]);
                            end = Some(after);
                        }
                    }
                }
            }
            let end = end.unwrap_or_else(|| {
                let mut end = find(bytes, at, marks);
                while matches!(self, Self::DoubleColon | Self::Gaps)
                    && !self.ends_cell(&bytes[end..])
                {
                    end = find(bytes, end + 1, marks);
                }
                if end > at || !self.is_blank() {
                    cells.push(at, end);
                }
                end
            });
            let end = match bytes[end..] {
                [] | [b'\r'] => return Ok(last.then_some(Record { end: bytes.len(), lines })),
                [b'\r', b'\n', ..] => end + 2,
                [b'\r' | b'\n', ..] => end + 1,
                _ => {
                    at = end + 1 + usize::from(self == Self::DoubleColon);
                    continue;
                }
            };
            return Ok(Some(Record { end, lines }));
        }
    }

    fn skip_spaces(self, bytes: &[u8], from: usize) -> usize {
        let space = |byte: &&u8| **byte == b' ' || **byte == b'\t' && self.is_blank();
        from + bytes[from..].iter().take_while(space).count()
    }

    fn ends_cell(self, rest: &[u8]) -> bool {
        match rest {
            [] | [b'\r' | b'\n', ..] => true,
            _ if self == Self::DoubleColon => rest.starts_with(b"::"),
            [b' ', next, ..] if self == Self::Gaps => next.is_ascii_whitespace(),
            [byte, ..] => self.marks().contains(byte),
        }
    }

    /// Reads the cell whose opening quotation mark is at `open`.
    fn unquote(self, text: &str, open: usize, last: bool, cells: &mut Cells) -> Result<Quotation> {
        let bytes = text.as_bytes();
        let (mut at, mut escape, tabbed) = (open + 1, None, self == Self::Byte(b'\t'));
        loop {
            let ahead = bytes[at..].iter().position(|&byte| byte == b'"');
            let mark = ahead.map_or(bytes.len(), |ahead| at + ahead);
            // Tab-separated files seldom quote, so there a mark that swallows rows is only a mark.
            let swallowed = &bytes[at..mark];
            let tabs = || swallowed.iter().filter(|&&byte| byte == b'\t').count();
            if tabbed && (swallowed.contains(&b'\n') && tabs() > 1 || ahead.is_none() && last) {
                return Ok(Quotation::Literal);
            } else if ahead.is_none() {
                return if last { Err(unclosed()) } else { Ok(Quotation::Unfinished) };
            }
            let after = if self.is_blank() { mark + 1 } else { self.skip_spaces(bytes, mark + 1) };
            if after + 1 >= bytes.len() && !last {
                return Ok(Quotation::Unfinished);
            }
            let closes = self.ends_cell(&bytes[after..]);
            let doubled = bytes.get(mark + 1) == Some(&b'"');
            let slashed = bytes[mark - 1] == b'\\';
            // R ends a cell whose text ends in a mark with `\""`.
            let escaped = if doubled { self.ends_cell(&bytes[mark + 2..]) } else { !closes };
            if slashed && (escape == Some("\\\"") || escape.is_none() && escaped) {
                (at, escape) = (mark + 1, Some("\\\""));
            } else if doubled {
                (at, escape) = (mark + 2, Some("\"\""));
            } else if closes {
                match escape {
                    Some(pair) => cells.set(cells.len(), &text[open + 1..mark].replace(pair, "\"")),
                    None => cells.push(open + 1, mark),
                }
                return Ok(Quotation::EndsAt(after));
            } else if !tabbed && (open..mark).any(|inside| self.ends_cell(&bytes[inside..])) {
                return Err(unclosed());
            } else {
                return Ok(Quotation::Literal);
            }
        }
    }
}

enum Quotation {
    Unfinished,
    /// The marks are part of the text, as in `"Weird Al" Yankovic`.
    Literal,
    EndsAt(usize),
}

fn unclosed() -> crate::Error {
    invalid("A quotation mark opens a cell and none closes it.")
}

/// Splits a row that has no quotation mark, 16 bytes at a time, and gives its end.
#[inline]
fn split_plain(separator: u8, bytes: &[u8], mut at: usize, cells: &mut Cells) -> Option<usize> {
    let mut start = at;
    loop {
        let block = u8x16::from_array(*bytes.get(at..)?.first_chunk()?);
        let is = |byte| block.simd_eq(u8x16::splat(byte));
        let stops = (is(b'\n') | is(b'\r') | is(b'"')).to_bitmask();
        let mut marks = is(separator).to_bitmask() & (stops ^ stops.wrapping_sub(1));
        while marks != 0 {
            let end = at + marks.trailing_zeros() as usize;
            cells.push(start, end);
            (start, marks) = (end + 1, marks & (marks - 1));
        }
        if stops != 0 {
            let end = at + stops.trailing_zeros() as usize;
            cells.push(start, end);
            return match *bytes[end..].first_chunk()? {
                [b'"', _] => None,
                pair => Some(end + 1 + usize::from(pair == *b"\r\n")),
            };
        }
        at += 16;
    }
}

/// The position of the next mark or line end, or else the end. Looks at 16 bytes at a time.
#[inline]
fn find(bytes: &[u8], mut at: usize, [one, other]: [u8; 2]) -> usize {
    while let Some(&block) = bytes[at..].first_chunk() {
        let is = |byte| u8x16::from_array(block).simd_eq(u8x16::splat(byte));
        let hits = (is(one) | is(other) | is(b'\n') | is(b'\r')).to_bitmask();
        if hits != 0 {
            return at + hits.trailing_zeros() as usize;
        }
        at += 16;
    }
    at + bytes[at..].iter().take_while(|byte| ![one, other, b'\n', b'\r'].contains(byte)).count()
}
