//! Decompositions of global constraints: what each native node is, in basic nodes.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::Failure;
use super::components::Components;
use crate::board::Cell;
use crate::engine::{Meter, Stop};
use crate::model::{Builder, Global, Sum};
use crate::model::{graphs, lines, numbers, regions};
use crate::value::{Condition, Domain, NodeId, Piece, Subgraph, Term};

pub enum Spelt {
    Condition(Condition),
    Term(Term),
    /// Other natives read it, and it has no value of its own.
    Table,
}

pub struct Speller {
    pub builder: Builder,
    /// What pins the helpers down.
    pub demands: Vec<Condition>,
    tables: BTreeMap<NodeId, Table>,
    meter: Meter,
}

/// The components behind a table node, and which of their vertices it counts.
type Table = (Components, Option<Box<[Condition]>>, Option<Box<[i64]>>);

impl Speller {
    pub fn new(builder: Builder, stop: &Stop) -> Self {
        Self {
            builder,
            demands: Vec::new(),
            tables: BTreeMap::new(),
            meter: Meter::new(stop.clone()),
        }
    }

    /// Every loop that can outgrow the model calls this.
    pub fn poll(&mut self) -> Result<(), Failure> {
        self.poll_with(0)
    }

    /// As [`Speller::poll`], with so many bytes about to be needed.
    fn poll_with(&mut self, bytes: usize) -> Result<(), Failure> {
        // The builder's tables may be about to double.
        self.meter.hold(bytes.saturating_add(self.builder.bytes() / 2 * 3));
        if self.meter.poll() { Err(Failure::Stopped) } else { Ok(()) }
    }

    pub fn spell(&mut self, id: NodeId, global: &Global) -> Result<Spelt, Failure> {
        match global {
            Global::Numbers(native) => self.numbers(native),
            Global::Graphs(native) => self.graphs(native).map(Spelt::Condition),
            Global::Regions(native) => self.regions(id, native),
            Global::Lines(native) => self.lines(native),
        }
    }

    fn numbers(&mut self, native: &numbers::Native) -> Result<Spelt, Failure> {
        use numbers::Native;
        Ok(Spelt::Condition(match native {
            Native::AllDifferent(terms) => self.all_different(terms)?,
            Native::Table { terms, rows } => {
                let mut ways = Vec::new();
                for row in rows.chunks(terms.len()) {
                    self.poll()?;
                    let entries = terms
                        .iter()
                        .zip(row)
                        .map(|(&term, &value)| self.builder.equals(term, value));
                    let entries: Vec<_> = entries.collect();
                    ways.push(self.builder.all(entries));
                }
                self.builder.any(ways)
            }
            Native::PrefixSigns { terms, signs } => {
                let chain = self.builder.chain(terms.to_vec())?;
                let runs = (0..terms.len())
                    .flat_map(|start| (start..terms.len()).map(move |end| start..end + 1));
                let mut parts = Vec::new();
                for (run, sign) in runs.zip(signs.iter()) {
                    self.poll()?;
                    let builder = &mut self.builder;
                    let sum = builder.run_sum(chain, run)?;
                    parts.push(match sign {
                        Ordering::Less => builder.at_most(sum, -1),
                        Ordering::Equal => builder.equals(sum, 0),
                        Ordering::Greater => builder.at_least(sum, 1),
                    });
                }
                self.builder.all(parts)
            }
            Native::Circuit { vertices, arcs } => self.circuit(*vertices, arcs)?,
            Native::Tour(tour) => self.tour(tour)?,
            Native::Cumulative { tasks, capacity } => self.cumulative(tasks, *capacity)?,
            Native::Fits { piece, holes } => {
                let is_free =
                    |&position: &usize| holes.as_ref().is_none_or(|holes| !holes[position]);
                let fits = self.by_position(piece, |covered| covered.iter().all(is_free).into())?;
                self.builder.equals(fits, 1)
            }
            Native::PieceSum { piece, weights } => {
                return self
                    .by_position(piece, |covered| covered.iter().map(|&at| weights[at]).sum())
                    .map(Spelt::Term);
            }
        }))
    }

    /// The load is highest when some task starts.
    fn cumulative(
        &mut self,
        tasks: &[numbers::Task],
        capacity: Term,
    ) -> Result<Condition, Failure> {
        let (zero, mut parts) = (self.builder.constant(0), Vec::new());
        for moment in tasks.iter().map(|task| task.start) {
            self.poll()?;
            let (builder, mut load) = (&mut self.builder, Sum::default());
            for task in tasks {
                let end = builder.linear(Sum::of(task.start).plus(1, task.length))?;
                let has_begun = builder.terms_ordered(task.start, moment)?;
                let has_ended = builder.terms_ordered(end, moment)?;
                let runs = builder.and(has_begun, !has_ended);
                load = load.plus(1, builder.if_else_term(runs, task.need, zero));
            }
            let load = builder.linear(load)?;
            parts.push(builder.terms_ordered(load, capacity)?);
        }
        Ok(self.builder.all(parts))
    }

    fn circuit(
        &mut self,
        vertices: usize,
        arcs: &[(u32, u32, Condition)],
    ) -> Result<Condition, Failure> {
        let whole = self.components(&Subgraph {
            vertices: vec![Condition::TRUE; vertices],
            edges: arcs.to_vec(),
        })?;
        let mut ones = vec![Vec::new(); 2 * vertices];
        for &(from, to, chosen) in arcs {
            ones[from as usize].push(chosen);
            ones[vertices + to as usize].push(chosen);
        }
        let parts: Vec<_> = ones
            .into_iter()
            .chain([whole.firsts])
            .map(|conditions| self.exactly(conditions, 1))
            .collect();
        Ok(self.builder.all(parts))
    }

    fn tour(
        &mut self,
        numbers::Tour { numbers, moves, is_closed }: &numbers::Tour,
    ) -> Result<Condition, Failure> {
        let (builder, last) = (&mut self.builder, numbers.len() as i64);
        let is_last: Vec<_> = numbers.iter().map(|&number| builder.equals(number, last)).collect();
        let mut onward: Vec<_> = is_last
            .iter()
            .map(|&is_last| vec![builder.and(is_last, Condition::constant(!is_closed))])
            .collect();
        for ends in moves.chunks(2) {
            let (from, to) = (ends[0] as usize, ends[1] as usize);
            let (next, is_first) = (
                builder.linear(Sum::of(numbers[from]).plus_constant(1))?,
                builder.equals(numbers[to], 1),
            );
            onward[from].extend([
                builder.terms_equal(numbers[to], next)?,
                builder.and(is_last[from], is_first),
            ]);
        }
        let mut parts: Vec<_> = onward.into_iter().map(|ways| builder.any(ways)).collect();
        parts.extend(numbers.iter().map(|&number| builder.within(number, &Domain::range(1, last))));
        parts.push(self.all_different(numbers)?);
        Ok(self.builder.all(parts))
    }

    /// A function of the board positions under a piece, looked up. It is 0 off the board.
    fn by_position(
        &mut self,
        piece: &Piece,
        value: impl Fn(&[usize]) -> i64,
    ) -> Result<Term, Failure> {
        self.poll_with(piece.board.area().saturating_mul(piece.forms.len() * size_of::<i64>()))?;
        let board = piece.board.whole();
        let entry = |form: &crate::board::Shape, corner: Cell| {
            form.at(corner)
                .map(|cell| board.position(cell))
                .collect::<Option<Vec<_>>>()
                .map_or(0, |covered| value(&covered))
        };
        let mut table = Vec::new();
        for form in piece.forms.iter() {
            for corner in board.cells() {
                if self.meter.spend(16) {
                    return Err(Failure::Stopped);
                }
                table.push(entry(form, corner));
            }
        }
        let index = Sum::of(piece.left)
            .plus(piece.board.width.into(), piece.top)
            .plus(piece.board.area() as i64, piece.form);
        let index = self.builder.linear(index)?;
        Ok(self.builder.lookup(index, table))
    }

    fn graphs(&mut self, native: &graphs::Native) -> Result<Condition, Failure> {
        use graphs::Native;
        let parts = self.components(native.graph())?;
        let count = self.builder.count(parts.firsts.clone());
        let ends: &[[u32; 2]] = match native {
            Native::Connected { .. } => return Ok(self.builder.at_most(count, 1)),
            Native::Acyclic { .. } => {
                let mut surplus = Sum::counting(parts.chosen.iter().chain(&parts.chosen).copied())
                    .plus(-2, count);
                surplus.terms.extend(parts.degrees.iter().map(|&degree| (-1, degree)));
                let surplus = self.builder.linear(surplus)?;
                return Ok(self.builder.equals(surplus, 0));
            }
            Native::Loop { .. } => &[],
            Native::Paths { ends, .. } => ends,
        };
        let wanted =
            |vertex: usize| if ends.as_flattened().contains(&(vertex as u32)) { 1 } else { 2 };
        let mut all = vec![
            self.at_each(&parts, |speller, vertex| {
                Ok(speller.builder.equals(parts.degrees[vertex], wanted(vertex)))
            })?,
            self.builder.equals(
                count,
                if let Native::Loop { .. } = native { 1 } else { ends.len() as i64 },
            ),
        ];
        for &[a, b] in ends {
            all.push(self.together(&parts, a as usize, b as usize)?);
        }
        Ok(self.builder.all(all))
    }

    fn regions(&mut self, id: NodeId, native: &regions::Native) -> Result<Spelt, Failure> {
        use regions::Native;
        let table = match native {
            Native::Labels { subgraph, .. } => {
                let parts = self.components(subgraph)?;
                self.tables.insert(id, (parts, None, None));
                return Ok(Spelt::Table);
            }
            Native::Which(conditions) => {
                return Ok(Spelt::Term(self.streak(conditions.iter().map(|&each| !each))));
            }
            Native::Area { totals: table, .. }
            | Native::Totals { labels: table, .. }
            | Native::Count { labels: table }
            | Native::Together { labels: table, .. }
            | Native::OneEach { labels: table, .. }
            | Native::Rectangular { labels: table, .. }
            | Native::SameShape { labels: table, .. }
            | Native::Separated { labels: table, .. } => table,
        };
        let (parts, counted, weights) = self.tables[table].clone();
        Ok(match native {
            Native::Labels { .. } | Native::Which(_) => unreachable!("they read no table"),
            Native::Totals { counted, weights, .. } => {
                self.tables.insert(id, (parts, counted.clone(), weights.clone()));
                Spelt::Table
            }
            Native::Area { vertex, .. } => Spelt::Term(self.total(
                &parts,
                *vertex as usize,
                counted.as_deref(),
                weights.as_deref(),
            )?),
            Native::Count { .. } => Spelt::Term(self.builder.count(parts.firsts)),
            Native::Together { ends: [a, b], .. } => {
                Spelt::Condition(self.together(&parts, *a as usize, *b as usize)?)
            }
            Native::OneEach { marks, .. } => {
                Spelt::Condition(self.at_each(&parts, |speller, vertex| {
                    let marked = speller.total(&parts, vertex, Some(marks), None)?;
                    Ok(speller.builder.equals(marked, 1))
                })?)
            }
            Native::Rectangular { cells, .. } => {
                Spelt::Condition(self.at_each(&parts, |speller, vertex| {
                    speller.fills_rectangle(&parts, vertex, cells)
                })?)
            }
            Native::SameShape { cells, ends, .. } => {
                Spelt::Condition(self.same_shape(&parts, cells, ends.map(|end| end as usize))?)
            }
            Native::Separated { subgraph, .. } => {
                let mut all = Vec::new();
                for &(a, b, chosen) in &subgraph.edges {
                    let together = self.together(&parts, a as usize, b as usize)?;
                    all.push(self.builder.same(chosen, together));
                }
                Spelt::Condition(self.builder.all(all))
            }
        })
    }

    /// The regions are equally large, and some motion lays the first within the second.
    fn same_shape(
        &mut self,
        parts: &Components,
        cells: &[Cell],
        [a, b]: [usize; 2],
    ) -> Result<Condition, Failure> {
        let (one, other) = (self.mates(parts, a)?, self.mates(parts, b)?);
        let mut motions = Vec::new();
        for (image, turn) in cells.iter().flat_map(|image| (0..8).map(move |turn| (image, turn))) {
            self.poll()?;
            let mut is_laid = Vec::new();
            for (cell, &is_in) in cells.iter().zip(&one) {
                let sign = |bit: u8| if turn & bit == 0 { 1 } else { -1 };
                let down = sign(1) * (cell.row - cells[a].row);
                let across = sign(2) * (cell.col - cells[a].col);
                let to = image.shifted(if turn < 4 { (down, across) } else { (across, down) });
                let lands = cells.binary_search(&to).map_or(Condition::FALSE, |to| other[to]);
                is_laid.push(self.builder.implies(is_in, lands));
            }
            motions.push(self.builder.all(is_laid));
        }
        let (is_chosen, builder) = (one[a], &mut self.builder);
        let [one, other] = [one, other].map(|mates| builder.count(mates));
        let parts = [is_chosen, builder.terms_equal(one, other)?, builder.any(motions)];
        Ok(builder.all(parts))
    }

    fn fills_rectangle(
        &mut self,
        parts: &Components,
        vertex: usize,
        cells: &[Cell],
    ) -> Result<Condition, Failure> {
        let (mates, builder) = (self.mates(parts, vertex)?, &mut self.builder);
        let mut span = |line: fn(&Cell) -> i16| {
            let own = builder.constant(line(&cells[vertex]).into());
            let of_mate = |(&is_mate, cell)| {
                let theirs = builder.constant(line(cell).into());
                builder.if_else_term(is_mate, theirs, own)
            };
            let lines: Vec<_> = mates.iter().zip(cells).map(of_mate).collect();
            let (least, most) = (builder.min(lines.clone()), builder.max(lines));
            builder.linear(Sum::of(most).plus(-1, least).plus_constant(1))
        };
        let (height, width) = (span(|cell| cell.row)?, span(|cell| cell.col)?);
        let (around, area) = (builder.product(height, width)?, builder.count(mates));
        Ok(builder.terms_equal(around, area)?)
    }

    fn lines(&mut self, native: &lines::Native) -> Result<Spelt, Failure> {
        Ok(match native {
            lines::Native::Streak(line) => Spelt::Term(self.streak(line.iter().copied())),
            lines::Native::Runs { line, lengths } => {
                // A state is the number of runs that have ended, and the length of the one under way.
                let mut reached = BTreeMap::from([((0, 0), Condition::TRUE)]);
                for &cell in line.iter().chain([&Condition::FALSE]) {
                    let steps = reached.iter().flat_map(|(&(ended, length), &is_here)| {
                        let wanted = lengths.get(ended);
                        let grown = wanted.and_then(|wanted| {
                            wanted.map_or(Some(1), |wanted| (length < wanted).then_some(length + 1))
                        });
                        let is_whole = wanted
                            .is_some_and(|wanted| wanted.is_none_or(|wanted| wanted == length));
                        let rested =
                            if length == 0 { Some(ended) } else { is_whole.then_some(ended + 1) };
                        [
                            grown.map(|length| (is_here, cell, (ended, length))),
                            rested.map(|ended| (is_here, !cell, (ended, 0))),
                        ]
                    });
                    self.poll()?;
                    reached = self.advance(steps.flatten());
                }
                Spelt::Condition(
                    reached.get(&(lengths.len(), 0)).copied().unwrap_or(Condition::FALSE),
                )
            }
            lines::Native::Accepts(layers) => {
                let starts = layers.first().map_or(1, lines::Layer::states_before);
                let mut reached: BTreeMap<_, _> =
                    (0..starts).map(|state| (state, Condition::TRUE)).collect();
                for layer in layers {
                    let steps = layer.transitions.iter();
                    self.poll()?;
                    reached = self.advance(steps.filter_map(|step| {
                        Some((*reached.get(&step.from)?, layer.letters[step.letter], step.to))
                    }));
                }
                Spelt::Condition(self.builder.any(reached.into_values()))
            }
        })
    }

    /// When each state is reached, given steps of when one starts, when it is taken, and where it
    /// leads.
    fn advance<State: Ord>(
        &mut self,
        steps: impl Iterator<Item = (Condition, Condition, State)>,
    ) -> BTreeMap<State, Condition> {
        let mut reached = BTreeMap::new();
        for (is_here, letter, next) in steps {
            let (taken, known) = (
                self.builder.and(is_here, letter),
                reached.entry(next).or_insert(Condition::FALSE),
            );
            *known = self.builder.or(*known, taken);
        }
        reached
    }

    fn streak(&mut self, conditions: impl Iterator<Item = Condition>) -> Term {
        let so_far = conditions.scan(Condition::TRUE, |unbroken, next| {
            *unbroken = self.builder.and(*unbroken, next);
            Some(*unbroken)
        });
        let so_far: Vec<_> = so_far.collect();
        self.builder.count(so_far)
    }

    fn exactly(&mut self, conditions: Vec<Condition>, wanted: i64) -> Condition {
        let count = self.builder.count(conditions);
        self.builder.equals(count, wanted)
    }

    fn all_different(&mut self, terms: &[Term]) -> Result<Condition, Failure> {
        let mut clashes = Vec::new();
        for (position, &a) in terms.iter().enumerate() {
            self.poll()?;
            for &b in &terms[..position] {
                clashes.push(self.builder.terms_equal(a, b)?);
            }
        }
        Ok(!self.builder.any(clashes))
    }
}
