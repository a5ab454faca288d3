//! Sorts a table's columns into blocks that share their levels.

use super::{Form, Plan, Planner};
use crate::import::column::{Column, Kind, are_ranks};
use crate::import::interner::Interner;
use crate::import::levels::{Word, canonical, is_usual_code, parse_amount, parse_number};
use crate::sort::sorted;

/// So many columns on one scale are a wide table, whatever stands beside them.
pub const MANY: usize = 5;
/// The most scales that are told apart in one table.
const SCALES: usize = 40;

/// Columns that could be the items of a wide table, ascending.
#[derive(Clone, Default)]
pub struct Block {
    pub columns: Vec<usize>,
    /// The levels that they share. Tick boxes and amounts have none.
    pub scale: Option<SharedScale>,
}

/// A value of a column, and how often it occurs.
#[derive(Clone, Copy)]
pub struct Frequency {
    /// The same for the same level in any column.
    key: usize,
    pub number: Option<f64>,
    family: Option<u8>,
    pub count: usize,
}

/// A column's values, less those that any scale may hold: "Don't know", or a code such as 99.
#[derive(Default)]
pub struct Frequencies(pub Vec<Frequency>);

impl Frequencies {
    fn new(column: &Column, keys: &mut Interner) -> Self {
        let has = |wanted: f64| column.numbers.iter().any(|number| number.0 == wanted);
        let runs_on = has(6.0) && has(7.0);
        let value = |(text, count)| {
            let text = canonical(text);
            let number = parse_number(&text).or_else(|| parse_amount(&text));
            let word = number.is_none().then(|| Word::find(&text)).flatten();
            let is_code = |n: f64| if n == 8.0 || n == 9.0 { !runs_on } else { is_usual_code(n) };
            let key = match word {
                Some(Word::NonAnswer) => return None,
                // "Aye" and "Yea" are one level here.
                Some(Word::Polar { family, strength }) => format!("\0{family} {strength}"),
                _ if number.is_some_and(is_code) => return None,
                _ => text,
            };
            Some(Frequency {
                key: keys.intern(&key),
                number,
                family: word.and_then(Word::family),
                count,
            })
        };
        Self(column.values().filter_map(value).collect())
    }

    pub fn cells(&self) -> usize {
        self.0.iter().map(|value| value.count).sum()
    }

    /// The highest number, with its count.
    pub fn top(&self) -> Option<(f64, usize)> {
        self.0
            .iter()
            .filter_map(|value| Some((value.number?, value.count)))
            .reduce(|a, b| if b.0 > a.0 { b } else { a })
    }
}

/// The levels that are widespread among some columns.
#[derive(Clone, Default)]
pub struct SharedScale {
    keys: Vec<usize>,
    /// The lowest and the highest, if they are numbers.
    pub range: Option<(f64, f64)>,
    whole: bool,
    family: Option<u8>,
}

impl SharedScale {
    /// The levels that a third of the columns hold, where a fuller column counts for more.
    fn of(columns: &[usize], frequencies: &[Frequencies]) -> Self {
        let total: usize = columns.iter().map(|&at| frequencies[at].cells()).sum();
        let mut levels = level_coverage(columns, frequencies);
        levels.retain(|level| 3 * level.count >= total);
        // Two worded scales may share their middle, and nothing else.
        let family = levels.iter().find_map(|level| level.family);
        levels.retain(|level| level.family.is_none() || level.family == family);
        let numbers = || levels.iter().filter_map(|level| level.number);
        let range = numbers().reduce(f64::min).zip(numbers().reduce(f64::max));
        let whole = numbers().all(|number| number.fract() == 0.0);
        Self { keys: levels.iter().map(|level| level.key).collect(), range, whole, family }
    }

    pub fn levels(&self) -> usize {
        self.keys.len()
    }

    /// Whether the levels are consecutive whole numbers, as codes and points are not.
    pub fn is_unbroken(&self) -> bool {
        self.range
            .is_some_and(|(low, high)| self.whole && high - low + 1.0 == self.keys.len() as f64)
    }

    fn holds(&self, value: &Frequency) -> bool {
        let within = value.number.zip(self.range).is_some_and(|(number, (low, high))| {
            (low..=high).contains(&number) && (!self.whole || number.fract() == 0.0)
        });
        within
            || self.keys.contains(&value.key)
            || value.family.is_some() && value.family == self.family
    }

    /// How a column's values sit with these levels.
    pub fn fit(&self, frequencies: &Frequencies) -> Fit {
        let outside = || frequencies.0.iter().filter(|value| !self.holds(value));
        let (cells, beyond) =
            (frequencies.cells(), outside().map(|value| value.count).sum::<usize>());
        // A few ratings say little of a column's range, and a few words nothing of its scale.
        let near = |value: &Frequency| {
            value
                .number
                .zip(self.range)
                .is_some_and(|(n, (low, high))| n.abs() <= 2.0 * high.max(-low) + 2.0)
        };
        if cells < 10 && outside().all(near) {
            Fit::Inside
        } else if 2 * beyond > cells || beyond >= 5 && 4 * beyond >= cells && outside().count() > 1
        {
            Fit::Outside
        } else if beyond >= 5 && 10 * beyond >= cells {
            Fit::Partly
        } else {
            Fit::Inside
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    Inside,
    Partly,
    Outside,
}

/// Each level of the columns, counted by the cells of the columns that hold it. Widest first.
fn level_coverage(columns: &[usize], frequencies: &[Frequencies]) -> Vec<Frequency> {
    let all = columns.iter().flat_map(|&at| {
        let count = frequencies[at].cells();
        frequencies[at].0.iter().map(move |value| Frequency { count, ..*value })
    });
    let all = sorted(all, |value| value.key as f64);
    let summed = |run: &[Frequency]| Frequency {
        count: run.iter().map(|value| value.count).sum(),
        ..run[0]
    };
    sorted(all.chunk_by(|a, b| a.key == b.key).map(summed), |level| -(level.count as f64))
}

impl Planner<'_> {
    /// Each column's frequencies. Ids, times and free text have none.
    pub(super) fn find_frequencies(&self) -> Vec<Frequencies> {
        let mut keys = Interner::default();
        let frequencies = |(column, form): (_, &Form)| match form {
            Form::Scale | Form::Tick | Form::Constant => Frequencies::new(column, &mut keys),
            _ => Frequencies::default(),
        };
        self.columns.iter().zip(&self.forms).map(frequencies).collect()
    }

    /// The blocks among the free columns, largest first.
    pub(super) fn blocks(&self, plan: &Plan) -> Vec<Block> {
        let free: Vec<usize> = self.free(plan).filter(|&at| !self.names[at].is_fact()).collect();
        let of_form = |forms: &[Form]| {
            free.iter().copied().filter(|&at| forms.contains(&self.forms[at])).collect::<Vec<_>>()
        };
        let mut blocks = self.tick_blocks(&free);
        let mut pool = of_form(&[Form::Scale, Form::Tick]);
        blocks.iter().for_each(|block| remove(&mut pool, &block.columns));
        let rankings = self.rankings(&pool);
        rankings.iter().for_each(|block| remove(&mut pool, &block.columns));
        let mut amounts = of_form(&[Form::Amount]);
        for _ in 0..SCALES {
            let Some((block, open_ended)) = self.gather(&pool) else { break };
            if open_ended {
                amounts.extend(pool.extract_if(.., |at| self.columns[*at].kind == Kind::Numbers));
            } else {
                remove(&mut pool, &block.columns);
                blocks.push(block);
            }
        }
        amounts.sort_unstable();
        // Among many amounts, those that are seldom above zero look like a scale.
        if let [first, .., last] = amounts[..] {
            let (count, like_named) = (amounts.len(), self.like_named(&amounts));
            let named = self.are_like_named(&amounts);
            let lies_among = |block: &mut Block| {
                let among =
                    |&at: &usize| if named { like_named(at) } else { first < at && at < last };
                let numeric = block.scale.as_ref().is_some_and(|scale| scale.range.is_some());
                numeric
                    && block.columns.len() < count
                    && 2 * block.columns.iter().filter(|at| among(at)).count() > block.columns.len()
            };
            amounts.extend(blocks.extract_if(.., lies_among).flat_map(|block| block.columns));
            amounts.sort_unstable();
        }
        blocks.extend(self.amount_block(amounts).into_iter().chain(rankings));
        // Of two that are as large, the shorter scale is the likelier.
        sorted(blocks, |block| {
            block.scale.as_ref().map_or(0.9, |scale| scale.levels() as f64 / 1e3)
                - block.columns.len() as f64
        })
    }

    /// Runs of `n` columns in which each row deals out 1 to `n`: a ranking, or the order in which
    /// the questions were shown. They are no ratings on the same scale as their neighbours'.
    fn rankings(&self, pool: &[usize]) -> Vec<Block> {
        let (mut found, mut rest) = (Vec::new(), if self.settings.unchecked { &[] } else { pool });
        while let Some(&first) = rest.first() {
            let length = self.columns[first].numbers.last().map_or(0, |top| top.0 as usize);
            let ranking = rest.get(..length).filter(|run| {
                length > 2
                    && run[length - 1] < first + length
                    && are_ranks(&self.columns[first..first + length])
            });
            found.extend(ranking.map(|run| Block {
                columns: run.into(),
                scale: Some(SharedScale::of(run, &self.frequencies)),
            }));
            rest = &rest[ranking.map_or(1, <[_]>::len)..];
        }
        found
    }

    /// Runs of columns that each hold a text of their own, or nothing.
    fn tick_blocks(&self, free: &[usize]) -> Vec<Block> {
        let shown: Vec<usize> =
            free.iter().copied().filter(|&at| self.forms[at] != Form::Empty).collect();
        let is_tick = |at: usize| self.forms[at] == Form::Tick;
        let runs = shown.chunk_by(|&a, &b| is_tick(a) && is_tick(b));
        let ticks = runs.filter(|run| self.are_ticks(run) && run.len() > 2);
        ticks.map(|run| Block { columns: run.into(), scale: None }).collect()
    }

    /// Whether the columns hold one text each, which names the column or gives its position.
    pub(super) fn are_ticks(&self, columns: &[usize]) -> bool {
        let filled =
            || columns.iter().map(|&at| &self.columns[at]).filter(|column| column.filled > 0);
        let mut texts = Interner::default();
        let own = filled().all(|column| {
            column.distinct == 1
                && column.kind != Kind::Words
                && column.values().all(|value| texts.insert(value.0))
        });
        let numbers: Vec<f64> =
            filled().filter_map(|column| Some(column.numbers.first()?.0)).collect();
        own && texts.len() > 2
            && numbers.is_sorted()
            && filled().map(|column| column.filled).sum::<usize>() > 2 * texts.len()
    }

    /// The columns around the pool's most widespread level, and whether their numbers have no ceiling.
    fn gather(&self, pool: &[usize]) -> Option<(Block, bool)> {
        let among = |wanted: &dyn Fn(&Frequencies) -> bool| {
            pool.iter().copied().filter(|&at| wanted(&self.frequencies[at])).collect::<Vec<_>>()
        };
        let seed = level_coverage(pool, &self.frequencies).first()?.key;
        let holders = among(&|own| own.0.iter().any(|value| value.key == seed));
        let first = SharedScale::of(&holders, &self.frequencies);
        let kin = among(&|own| {
            2 * own
                .0
                .iter()
                .filter(|value| first.holds(value))
                .map(|value| value.count)
                .sum::<usize>()
                >= own.cells().max(1)
        });
        let scale = SharedScale::of(&kin, &self.frequencies);
        let mut columns = among(&|own| !own.0.is_empty() && scale.fit(own) == Fit::Inside);
        self.part_shorter_scales(&mut columns, &scale);
        if columns.is_empty() {
            columns = holders;
        }
        let open_ended =
            scale.range.is_some_and(|(_, high)| has_no_ceiling(&kin, high, &self.frequencies));
        Some((
            Block { scale: Some(SharedScale::of(&columns, &self.frequencies)), columns },
            open_ended,
        ))
    }

    /// Takes out the runs of like-named columns that stop dead below the top of the scale.
    fn part_shorter_scales(&self, columns: &mut Vec<usize>, scale: &SharedScale) {
        let Some((_, high)) = scale.range.filter(|_| scale.is_unbroken()) else { return };
        let top = |at: usize| self.frequencies[at].top().unwrap_or((high, 0));
        let dense = columns
            .iter()
            .copied()
            .filter(|&at| 2 * self.columns[at].filled >= self.columns[at].rows());
        let named = self.are_like_named(columns);
        let in_order = sorted(dense, |&at| if named { self.name_groups[at] as f64 } else { 0.0 });
        let mut gone = Vec::new();
        for run in in_order.chunk_by(|&a, &b| top(a).0 == top(b).0).filter(|run| run.len() > 2) {
            let (end, at_end) = (top(run[0]).0, run.iter().map(|&at| top(at).1).sum::<usize>());
            let cells: usize = run.iter().map(|&at| self.frequencies[at].cells()).sum();
            // Had the scale gone on, its next step would have been used. Among many short columns,
            // some run lacks it by chance, unless the others' use of it predicts many cells.
            let longer = || {
                in_order
                    .iter()
                    .filter(|&&at| top(at).0 > end)
                    .flat_map(|&at| &self.frequencies[at].0)
            };
            let count = |above: f64| {
                longer()
                    .filter(|value| value.number > Some(above))
                    .map(|value| value.count)
                    .sum::<usize>()
            };
            let is_no_accident =
                || cells * count(end) >= (10 + in_order.len().ilog2() as usize) * count(f64::MIN);
            if end < high
                && at_end >= 20
                && (10 * at_end >= cells || end + 2.0 <= high)
                && !gone.contains(&run[0])
                && is_no_accident()
            {
                gone.extend(run);
                gone.extend(in_order.iter().filter(|&&at| top(at).0 == end && top(at).1 >= 6));
            }
        }
        gone.sort_unstable();
        remove(columns, &gone);
    }

    /// Columns of counts or measurements as a block, unless they measure different things.
    fn amount_block(&self, mut columns: Vec<usize>) -> Option<Block> {
        let numbers = |at: usize| {
            self.columns[at]
                .numbers
                .iter()
                .map(|number| number.0)
                .filter(|&number| !is_usual_code(number))
        };
        let top = |at: usize| numbers(at).map(f64::abs).fold(0.0, f64::max);
        let median = |values: Vec<f64>| {
            sorted(values.iter().copied(), |&value| value).get(values.len() / 2).copied()
        };
        let named = self.are_like_named(&columns);
        if named {
            let like_named = self.like_named(&columns);
            columns.retain(|&at| like_named(at));
        }
        let usual = median(columns.iter().map(|&at| top(at)).collect())?;
        let most = |columns: &[usize], test: &dyn Fn(usize) -> bool| {
            5 * columns.iter().filter(|&&at| test(at)).count() >= 3 * columns.len()
        };
        if most(&columns, &|at| (0.8 * usual..=1.25 * usual).contains(&top(at))) {
            columns.retain(|&at| top(at) <= 1.5 * usual);
        }
        let middle = median(columns.iter().flat_map(|&at| numbers(at)).collect())?;
        let alike = most(&columns, &|at| {
            numbers(at).any(|n| n <= middle) && numbers(at).any(|n| n >= middle)
        }) || most(&columns, &|at| numbers(at).next() == Some(0.0));
        // A few columns of whole numbers are more likely the ids of a long table.
        let keyed = self.forms[0] == Form::Id && self.columns[0].is_unique();
        let enough = columns.len() >= MANY
            || keyed && columns.len() > 2
            || columns.iter().all(|&at| !self.columns[at].is_whole());
        ((alike || named || columns.len() > 20) && enough).then_some(Block { columns, scale: None })
    }
}

/// Whether many columns reach past `high`, each to a value of its own, as counts do.
fn has_no_ceiling(columns: &[usize], high: f64, frequencies: &[Frequencies]) -> bool {
    let tops = sorted(
        columns.iter().filter_map(|&at| Some((frequencies[at].top()?.0, frequencies[at].cells()))),
        |top| top.0,
    );
    let runs = || tops.chunk_by(|a, b| a.0 == b.0);
    let cells = |run: &[(f64, usize)]| run.iter().map(|top| top.1).sum::<usize>();
    let beyond = tops.iter().filter(|top| top.0 > high).count();
    let agreed = runs().any(|run| 2 * cells(run) >= cells(&tops));
    !agreed && 5 * beyond >= tops.len() && runs().filter(|run| run[0].0 > high).count() > 2
}

/// Removes from `columns` those of the ascending `gone`.
pub fn remove(columns: &mut Vec<usize>, gone: &[usize]) {
    columns.retain(|at| gone.binary_search(at).is_err());
}
