//! The table constraint, by compact-table: all the literals of some row of a table are true. A
//! table with no rows cannot hold.
//!
//! The rows that are still possible are a bit set, and each literal knows the rows that have it
//! (Demeulenaere and others, "Compact-table"). A literal with no row left is false. The reason is
//! some false literals that between them rule out those rows.
//!
//! Other constraints must make exactly one of each column's literals true.

use rustc_hash::FxHashMap;

use super::bits;
use crate::engine::{Conflict, Engine, Hint, Lit, Past, Propagator, Store, TrailedArray, Watcher};

pub struct CompactTable {
    width: usize,
    /// The rows, end to end, as positions in `entries`.
    cells: Box<[u32]>,
    entries: Box<[Entry]>,
    live: TrailedArray<u64>,
    /// By word of `live`: the rows that a reason in the making has ruled out.
    covered: Box<[u64]>,
}

/// A literal in a column.
struct Entry {
    lit: Lit,
    /// Its rows, as the words of a bit set that are not 0.
    rows: Vec<(usize, u64)>,
    /// The position in `rows` where a live row was last found.
    residue: usize,
}

impl CompactTable {
    /// The rows lie end to end, and `width` is not 0.
    pub fn post(engine: &mut Engine, width: usize, rows: &[Lit]) {
        if rows.is_empty() {
            return engine.add_clause([]);
        }
        // A cell has a position, and its literal's rows seldom take more than a word for it.
        if !engine.claim(rows.len().saturating_mul(size_of::<u32>() + size_of::<u64>())) {
            return;
        }
        let (mut entries, mut numbers) = (Vec::<Entry>::new(), FxHashMap::default());
        let mut live = vec![0; (rows.len() / width).div_ceil(64)];
        let mut cells = Vec::with_capacity(rows.len());
        for (position, &lit) in rows.iter().enumerate() {
            if engine.is_interrupted() {
                return;
            }
            let number = *numbers.entry((position % width, lit)).or_insert_with(|| {
                entries.push(Entry { lit, rows: Vec::new(), residue: 0 });
                entries.len() - 1
            });
            let (word, bit) = (position / width / 64, 1 << (position / width % 64));
            match entries[number].rows.last_mut() {
                Some((last, mask)) if *last == word => *mask |= bit,
                _ => entries[number].rows.push((word, bit)),
            }
            live[word] |= bit;
            cells.push(number as u32);
        }
        let covered = vec![0; live.len()].into();
        let (cells, entries, live) = (cells.into(), entries.into(), engine.trailed_array(live));
        engine.post(CompactTable { width, cells, entries, live, covered });
    }
}

impl Propagator for CompactTable {
    fn subscribe(&self, watch: &mut Watcher<'_>) {
        (0..).zip(&self.entries).for_each(|(number, entry)| watch.lit(!entry.lit, number));
    }

    fn notify(&mut self, store: &mut Store, tag: u32) -> bool {
        let mut has_changed = false;
        for &(word, mask) in &self.entries[tag as usize].rows {
            let live = store.get(self.live.at(word));
            if live & mask != 0 {
                store.set(self.live.at(word), live & !mask);
                has_changed = true;
            }
        }
        has_changed
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for (number, entry) in (0..).zip(&mut self.entries) {
            let is_live = |&(word, mask): &(usize, u64)| store.get(self.live.at(word)) & mask != 0;
            if store.is_false(entry.lit) || is_live(&entry.rows[entry.residue]) {
                continue;
            }
            match entry.rows.iter().position(is_live) {
                Some(position) => entry.residue = position,
                None => store.imply(!entry.lit, Hint(number))?,
            }
        }
        Ok(())
    }

    fn explain(&mut self, past: Past<'_>, Hint(number): Hint, reason: &mut Vec<Lit>) {
        let CompactTable { width, cells, entries, covered, .. } = self;
        let rows = &entries[number as usize].rows;
        rows.iter().for_each(|&(word, _)| covered[word] = 0);
        for &(word, mask) in rows {
            while let Some(bit) = bits(mask & !covered[word]).next() {
                let row = cells[(64 * word + bit) * *width..][..*width].iter();
                let blame = row
                    .map(|&cell| &entries[cell as usize])
                    .filter(|entry| past.is_false(entry.lit))
                    .min_by_key(|entry| past.position(entry.lit))
                    .expect("a dead row has a false literal");
                reason.push(!blame.lit);
                blame.rows.iter().for_each(|&(word, mask)| covered[word] |= mask);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Random;
    use crate::engine::testing::{Integers, check_propagator};

    #[test]
    fn agrees_with_looking_through_the_rows() {
        let mut random = Random::new(11);
        for (count, columns) in
            [0, 1, 4, 20, 70, 150].into_iter().zip([[0, 1, 2, 3], [0, 1, 0, 2]].iter().cycle())
        {
            let rows: Vec<[i64; 4]> =
                (0..count).map(|_| [(); 4].map(|()| random.between(0, 3))).collect();
            check_propagator(
                Integers(vec![0..=3; 4]),
                |engine, vars| {
                    vars.iter().for_each(|&x| engine.ensure_values(x));
                    let cells = rows.iter().flat_map(|row| columns.iter().zip(row));
                    let lits: Vec<Lit> =
                        cells.map(|(&at, &value)| engine.value_lit(vars[at], value)).collect();
                    for column in 0..4 {
                        engine.add_clause(lits.iter().skip(column).step_by(4).copied());
                    }
                    CompactTable::post(engine, 4, &lits);
                },
                |values| rows.contains(&columns.map(|at| values[at])),
            );
        }
    }
}
