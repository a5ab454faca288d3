//! Another order for a layer's nodes.

/// A permutation of the nodes, both ways.
pub(crate) struct Renumbering {
    old: Vec<u32>,
    new: Vec<u32>,
}

impl Renumbering {
    /// Node `old[k]` becomes node `k`.
    pub fn new(old: &[u32]) -> Self {
        let mut new = vec![0; old.len()];
        old.iter().zip(0..).for_each(|(&node, place)| new[node as usize] = place);
        Self { old: old.into(), new }
    }

    /// A node's new number.
    pub fn of(&self, node: u32) -> u32 {
        self.new[node as usize]
    }

    /// A value for each node, in the new order.
    pub fn apply<T: Copy>(&self, values: &[T]) -> Vec<T> {
        self.old.iter().map(|&node| values[node as usize]).collect()
    }
}
