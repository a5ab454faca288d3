//! Numbers distinct texts in the order in which they are met, with no allocation for each.
//!
//! On short ids, which most large files have, `benches/interner.rs` finds it over twice as fast as a
//! `HashMap` with foldhash. On 300,000 long ids it takes 30% longer.

const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
/// A text shorter than this is its own tag, so finding it compares no bytes.
const SHORT: usize = 8;

/// A set of texts, each with a number from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Interner {
    /// Open addressing, at most half full, and far less while that is cheap. A tag of 0 marks a
    /// free slot.
    slots: Vec<(u64, u32)>,
    text: String,
    ends: Vec<usize>,
}

impl Interner {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, id: usize) -> &str {
        &self.text[id.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[id]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|id| self.get(id))
    }

    pub fn texts(&self) -> Vec<String> {
        self.iter().map(str::to_string).collect()
    }

    pub fn find(&self, text: &str) -> Option<usize> {
        self.find_start((text.as_bytes(), text.len()))
    }

    /// Finds the first `length` of `bytes`. With more bytes to read, a short text takes one load.
    #[inline(always)]
    pub fn find_start(&self, (bytes, length): (&[u8], usize)) -> Option<usize> {
        let tag = tag(bytes, length);
        let mut at = home(tag);
        loop {
            let &(found, id) = self.slots.get(at & self.slots.len().wrapping_sub(1))?;
            if found == tag && (length < SHORT || self.holds(id as usize, &bytes[..length])) {
                return Some(id as usize);
            }
            if found == 0 {
                return None;
            }
            at = at.wrapping_add(1);
        }
    }

    /// Compares a long text by whole words: wasm compares slices byte by byte.
    fn holds(&self, id: usize, bytes: &[u8]) -> bool {
        let known = self.get(id).as_bytes();
        known.len() == bytes.len() && words(known).zip(words(bytes)).all(|(a, b)| a == b)
    }

    /// The number of `text`, which is added if it is new.
    #[inline]
    pub fn intern(&mut self, text: &str) -> usize {
        self.find(text).unwrap_or_else(|| self.add(text))
    }

    /// Adds `text`, and says whether it is new.
    pub fn insert(&mut self, text: &str) -> bool {
        self.len() == self.intern(text)
    }

    fn add(&mut self, text: &str) -> usize {
        let id = self.len();
        let slots_per_text = if id < 1 << 13 { 4 } else { 2 };
        if slots_per_text * id >= self.slots.len() {
            let old =
                std::mem::replace(&mut self.slots, vec![(0, 0); (2 * slots_per_text * id).max(16)]);
            old.into_iter().filter(|slot| slot.0 != 0).for_each(|slot| self.place(slot));
        }
        self.place((tag(text.as_bytes(), text.len()), id as u32));
        self.text.push_str(text);
        self.ends.push(self.text.len());
        id
    }

    fn place(&mut self, slot: (u64, u32)) {
        let mask = self.slots.len() - 1;
        let mut at = home(slot.0) & mask;
        while self.slots[at].0 != 0 {
            at = (at + 1) & mask;
        }
        self.slots[at] = slot;
    }
}

fn scramble(word: u64) -> u64 {
    let product = word.wrapping_mul(MIX);
    product ^ product >> 32
}

fn home(tag: u64) -> usize {
    (scramble(tag).wrapping_mul(MIX) >> 32) as usize
}

/// A long text as words, of which the last may overlap the one before.
fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    let word = |at: usize| bytes[at.min(bytes.len() - SHORT)..].first_chunk().copied();
    (0..bytes.len().div_ceil(SHORT)).map(move |n| word(n * SHORT).map_or(0, u64::from_le_bytes))
}

/// A short text's bytes and length, or a hash of a longer one. Never 0, and the two never meet.
#[inline(always)]
fn tag(bytes: &[u8], length: usize) -> u64 {
    match bytes.first_chunk() {
        Some(&word) if length < SHORT => {
            u64::from_le_bytes(word) & !(u64::MAX << (8 * length)) | (length as u64 + 1) << 56
        }
        _ => tag_slowly(&bytes[..length]),
    }
}

fn tag_slowly(bytes: &[u8]) -> u64 {
    let length = bytes.len() as u64;
    match bytes.len() {
        ..SHORT => {
            bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)) | (length + 1) << 56
        }
        _ => words(bytes).fold(scramble(length), |hash, word| scramble(hash ^ word)) | 1 << 63,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
            #![proptest_config(ProptestConfig {
                rng_seed: proptest::test_runner::RngSeed::Fixed(1),
                failure_persistence: None,
                ..ProptestConfig::default()
            })]
            #[test]
            fn numbers_texts_as_a_list_does(texts in prop::collection::vec("[ab\0]{0,11}", 0..300)) {
                let (mut interner, mut list) = (Interner::default(), Vec::new());
                for text in texts {
                    let known = list.iter().position(|other| *other == text);
                    prop_assert_eq!(interner.intern(&text), known.unwrap_or(list.len()));
                    let padded = format!("{text}........");
    prop_assert_eq!(interner.find_start((padded.as_bytes(), text.len())), interner.find(&text));
                    list.extend(known.is_none().then_some(text));
                }
                prop_assert_eq!(interner.texts(), list);
            }
        }
}
