//! Shuffles that keep every node's count of every level, by curveball trades (Strona et al., Nat.
//! Commun. 5, 2014) carried over to several levels.
//!
//! Two rows trade among the columns in which they hold the same two states, one each, and deal those
//! out afresh. The pair is chosen with a chance that no trade changes, so every table within reach
//! is equally likely in the long run. With the rated cells fixed, a sparse table has few such trades,
//! and some tables with the same counts are out of their reach.

use super::{Cell, Layer, Network, Rows};
use crate::random::Random;

/// How many times the trades pass over each rating, on average.
const PASSES: usize = 120;

impl Network {
    /// A random network with the same counts. With `same_cells`, who rated what is kept too.
    ///
    /// Each `index` gives another, and the same seed and index give the same one.
    pub fn shuffled(&self, same_cells: bool, seed: u32, index: usize) -> Self {
        // Longer rows have more to trade.
        let fewer_items = self.nodes(Layer::Items) <= self.nodes(Layer::Users);
        let layer = if fewer_items { Layer::Items } else { Layer::Users };
        let (start, columns) = (self.cells(layer), self.cells(layer.other()));
        let mut rows: Vec<Vec<Cell>> = (0..start.len()).map(|row| start[row].to_vec()).collect();
        let (mut random, mut trade) = (Random::new(seed, index), Trade::new(self.scale.len() + 1));
        let (ratings, mut done) = (columns.values(), 0);
        while done < PASSES * ratings.len() {
            let at = random.below(ratings.len());
            let pool = if same_cells { &columns[columns.row_of(at)] } else { ratings };
            let pair = [ratings[at].node(), pool[random.below(pool.len())].node()];
            done += rows[pair[0]].len() + rows[pair[1]].len();
            if let Ok(pair) = rows.get_disjoint_mut(pair) {
                trade.run(pair, same_cells, &mut random);
            }
        }
        self.with_cells(layer, rows.into_iter().collect::<Rows<Cell>>())
    }
}

struct Trade {
    states: usize,
    /// The columns that either row rated, with both states.
    columns: Vec<(u32, [u8; 2])>,
    /// For each state of the first row and of the second, the columns still to be dealt.
    counts: Vec<u32>,
}

impl Trade {
    fn new(states: usize) -> Self {
        Self { states, columns: Vec::new(), counts: vec![0; states * states] }
    }

    // A call of its own, which V8 optimises sooner. A first shuffle of MovieLens 100k takes 0.19 s in
    // the browser, and 0.28 s without.
    #[inline(never)]
    fn run(&mut self, [first, second]: [&mut Vec<Cell>; 2], same_cells: bool, random: &mut Random) {
        let kind = |[a, b]: [u8; 2]| usize::from(a) * self.states + usize::from(b);
        let head = |row: &[Cell], at: usize| {
            row.get(at).map_or((usize::MAX, 0), |c| (c.node(), c.state() as u8))
        };
        let (mut i, mut j) = (0, 0);
        while i < first.len() || j < second.len() {
            let ((a, s), (b, t)) = (head(first, i), head(second, j));
            let states = [s * u8::from(a <= b), t * u8::from(b <= a)];
            self.columns.push((a.min(b) as u32, states));
            self.counts[kind(states)] += 1;
            (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        }
        // Both rows keep their lengths. Writing always, into a spare last cell if need be, and
        // advancing by the test avoids a branch that cannot be predicted.
        first.push(Cell::default());
        second.push(Cell::default());
        (i, j) = (0, 0);
        for (column, [mut s, mut t]) in self.columns.drain(..) {
            let (kept, swapped) = (self.counts[kind([s, t])], self.counts[kind([t, s])]);
            let free = !same_cells || s.min(t) > 0;
            if free && swapped > 0 && random.below((kept + swapped) as usize) >= kept as usize {
                (s, t) = (t, s);
            }
            self.counts[kind([s, t])] -= 1;
            (first[i], second[j]) = (Cell::new(column, s.into()), Cell::new(column, t.into()));
            (i, j) = (i + usize::from(s > 0), j + usize::from(t > 0));
        }
        first.pop();
        second.pop();
    }
}
