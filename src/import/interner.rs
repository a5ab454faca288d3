//! Numbers distinct texts in the order in which they are met, with no allocation for each.

const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
/// A text shorter than this is its own tag, so finding it compares no bytes.
const SHORT: usize = 8;

/// A set of texts, each with a number from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Interner {
    /// Open addressing, at most half full. A tag of 0 marks a free slot.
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
        let tag = tag(text.as_bytes());
        let mut at = home(tag);
        loop {
            let &(found, id) = self.slots.get(at & self.slots.len().wrapping_sub(1))?;
            if found == tag && (text.len() < SHORT || self.get(id as usize) == text) {
                return Some(id as usize);
            }
            if found == 0 {
                return None;
            }
            at = at.wrapping_add(1);
        }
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

    #[inline(never)]
    fn add(&mut self, text: &str) -> usize {
        let id = self.len();
        if 2 * id >= self.slots.len() {
            let old = std::mem::replace(&mut self.slots, vec![(0, 0); (4 * id).max(8)]);
            old.into_iter().filter(|slot| slot.0 != 0).for_each(|slot| self.place(slot));
        }
        self.place((tag(text.as_bytes()), id as u32));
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

/// A short text's bytes and length, or a hash of a longer one. Never 0, and the two never meet.
#[inline]
fn tag(bytes: &[u8]) -> u64 {
    let length = bytes.len();
    if let Some(last) = bytes.last_chunk::<SHORT>() {
        let words = bytes.as_chunks::<SHORT>().0.iter().chain([last]);
        let step = |hash, word: &[u8; SHORT]| scramble(hash ^ u64::from_le_bytes(*word));
        return words.fold(scramble(length as u64), step) | 1 << 63;
    }
    let packed = match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&start), Some(&end)) => {
            let [start, end] = [start, end].map(|four| u64::from(u32::from_le_bytes(four)));
            start | end << (8 * (length - 4))
        }
        _ if length == 0 => 0,
        _ => {
            let byte = |at: usize| u64::from(bytes[at]);
            byte(0) | byte(length / 2) << 8 | byte(length - 1) << 16
        }
    };
    packed | (length as u64 + 1) << 56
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
                list.extend(known.is_none().then_some(text));
            }
            prop_assert_eq!(interner.texts(), list);
        }
    }
}
