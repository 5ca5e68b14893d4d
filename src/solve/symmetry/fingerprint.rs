//! The fingerprints of a solution, one for each motion.
//!
//! Every key, and every value that a motion may change, is hashed beforehand. A solution then costs
//! one mixing step for each entry and motion.

use rustc_hash::FxHashMap;

use super::FindType;
use super::turning::{Turn, compose, singled_out, unexplained, unmoved};
use crate::board::{Board, Direction, Motion, lines};
use crate::diagnostic::{Diagnostic, Kind, Result};
use crate::engine::hash;
use crate::model::{Assignment, Model, Unknown};
use crate::solve::Stop;
use crate::value::{Frame, Regions, UnknownKind, Value};

/// A hash for each motion.
type Row = Box<[u128]>;

pub struct Fingerprinter {
    motion_count: usize,
    finds: Vec<Find>,
}

struct Find {
    kind: UnknownKind,
    /// Each unknown value, with the hashes of the `find` and the key that it stands at.
    entries: Vec<(Value, Row)>,
    /// The parts of its values. One that is not here stays as it is.
    atoms: FxHashMap<Value, Row>,
}

/// Makes rows, within the limits of time and memory.
struct Rows<'a> {
    turns: Vec<Turn>,
    stop: &'a Stop,
    bytes_left: usize,
}

impl Fingerprinter {
    pub fn new(
        model: &Model,
        (board, frame): (Board, Option<&Frame>),
        types: &[FindType],
        motions: &[Motion],
        stop: &Stop,
    ) -> Result<Fingerprinter> {
        let turns = motions.iter().map(|&motion| Turn { motion, lattice: board.lattice }).collect();
        let mut rows = Rows { turns, stop, bytes_left: stop.room() };
        let mut finds = Vec::new();
        for (position, (find, ty)) in model.finds().zip(types).enumerate() {
            let table = find.value.as_collection().filter(|_| find.is_indexed);
            let values = table.map_or(std::slice::from_ref(&find.value), |table| table.items());
            let keys: Result<Vec<Row>> = match ty.side.zip(frame) {
                Some((side, frame)) => rows.of_lines(frame, side, types, position),
                None => {
                    let key = |at| table.map_or(Value::Blank, |table| table.key(at));
                    let print = |turn: Turn, key: &Value| {
                        hash::pair(position as u128, turn.value(key, &ty.keys))
                    };
                    (0..values.len()).map(key).map(|key| rows.make(|it| print(it, &key))).collect()
                }
            };
            let entries = values.iter().cloned().zip(keys?).collect();
            finds.push(Find { kind: find.kind, entries, atoms: rows.of_atoms(find, values, ty)? });
        }
        Ok(Fingerprinter { motion_count: motions.len(), finds })
    }

    /// The first is that of the solution as it stands.
    pub fn prints(&self, solution: &Assignment) -> Vec<u128> {
        let mut sums = vec![0; self.motion_count];
        for find in &self.finds {
            for (value, keys) in &find.entries {
                let mut add = |print: &dyn Fn(usize) -> u128| {
                    for (motion, (sum, &key)) in sums.iter_mut().zip(keys).enumerate() {
                        *sum = hash::pair(key, print(motion)).wrapping_add(*sum);
                    }
                };
                if let Value::Regions(regions) = value {
                    for region in find.regions(regions, solution) {
                        add(&|motion| hash::mix(region[motion]));
                    }
                    continue;
                }
                match value.resolve(solution) {
                    list @ Value::Collection(_) => add(&|motion| {
                        compose(&list, find.kind, &|atom| {
                            find.atoms.get(atom).map_or_else(|| unmoved(atom), |row| row[motion])
                        })
                    }),
                    atom if let Some(row) = find.atoms.get(&atom) => add(&|motion| row[motion]),
                    Value::Blank => {}
                    atom => {
                        let print = unmoved(&atom);
                        add(&|_| print);
                    }
                }
            }
        }
        sums.into_iter().map(hash::mix).collect()
    }
}

impl Find {
    /// Regions have no labels, so each is known by the sum of its members.
    fn regions(&self, regions: &Regions, solution: &Assignment) -> Vec<Row> {
        let mut sums: Vec<Row> = Vec::new();
        let labels = regions.subgraph.components(|condition| solution.holds(condition));
        for (vertex, label) in labels.into_iter().enumerate() {
            let Some(label) = label else { continue };
            let member = &self.atoms[&regions.keys.get(vertex)];
            match sums.get_mut(label as usize) {
                Some(sums) => {
                    sums.iter_mut().zip(member).for_each(|(a, b)| *a = a.wrapping_add(*b))
                }
                None => sums.push(member.clone()),
            }
        }
        sums
    }
}

impl Rows<'_> {
    fn make(&mut self, print: impl Fn(Turn) -> u128) -> Result<Row> {
        if self.stop.is_due() {
            return Err(Diagnostic::new(Kind::Stopped, "stopped before the count began"));
        }
        let left = self.bytes_left.checked_sub(size_of::<u128>() * (self.turns.len() + 4));
        self.bytes_left = left.ok_or_else(|| {
            let message = format!("this board's {} motions do not fit in memory", self.turns.len());
            Diagnostic::new(Kind::Limit, message)
        })?;
        Ok(self.turns.iter().map(|&turn| print(turn)).collect())
    }

    /// The keys of a `find` beside the board. Each moves with its line, into a `find` of the same
    /// type on the side where that line comes to start or, if lines have only one, to end.
    fn of_lines(
        &mut self,
        frame: &Frame,
        side: Direction,
        types: &[FindType],
        find: usize,
    ) -> Result<Vec<Row>> {
        let alike = |side: Direction| {
            let is_alike = move |other: &FindType| {
                other.side == Some(side) && other.values == types[find].values
            };
            (0..types.len()).filter(move |&other| is_alike(&types[other]))
        };
        let rank = alike(side).take_while(|&other| other != find).count();
        let (name, has_sense) =
            (hash::of((&types[find].values, rank)), alike(side.opposite()).count() > rank);
        let lines = lines(frame.board.cells().collect(), side.opposite()).into_iter();
        let rows = lines.map(|mut line| {
            line.retain(|cell| frame.holes.binary_search(cell).is_err());
            self.make(|turn| {
                let way = if has_sense { turn.direction(side) } else { turn.axis(side) };
                let cells = hash::in_any_order(line.iter().map(|&cell| turn.cell(cell)));
                hash::in_order([name, way, cells])
            })
        });
        rows.collect()
    }

    fn of_atoms(
        &mut self,
        find: &Unknown,
        values: &[Value],
        FindType { values: ty, .. }: &FindType,
    ) -> Result<FxHashMap<Value, Row>> {
        let (mut atoms, mut found) = (FxHashMap::default(), Vec::from_iter(singled_out(ty)));
        found.retain(|value| ty.contains(value) && !value.is_blank());
        let mut by_print = FxHashMap::default();
        for value in values {
            each_atom(value, &mut |atom| found.extend((!atom.is_blank()).then(|| atom.clone())));
            if let Value::Regions(regions) = value {
                found.extend((0..regions.subgraph.vertices.len()).map(|it| regions.keys.get(it)));
            }
            for atom in found.drain(..) {
                if atoms.contains_key(&atom) {
                    continue;
                }
                if let Some(symbol) =
                    unexplained(&atom, ty).filter(|_| find.kind == UnknownKind::Plain)
                {
                    let symbol = symbol.quoted();
                    return Err(refusal(find, &symbol, "can take that value").help(format!(
                        "in its type, write `{symbol} as label()` if it stays as it is, `as compass` if it \
                         names a direction, or give it a look that points, like `as pen(towards: \"ne\")`"
                    )));
                }
                let row = self.make(|turn| turn.value(&atom, ty))?;
                if let Some(twin) = by_print.insert(row[0], atom.clone()) {
                    let label = format!("has {} too, which points the same way", twin.quoted());
                    return Err(refusal(find, &atom.quoted(), &label)
                        .help("give each a look of its own, in another colour for instance"));
                }
                atoms.insert(atom, row);
            }
        }
        Ok(atoms)
    }
}

/// Visits the known parts, other than collections, that a value has or may come to have.
pub fn each_atom(value: &Value, visit: &mut dyn FnMut(&Value)) {
    match value {
        Value::Condition(_) | Value::Number(_) => {}
        Value::Piece(piece) => piece.0.board.whole().cells().for_each(|it| visit(&Value::Cell(it))),
        Value::Regions(regions) => (0..regions.subgraph.vertices.len())
            .for_each(|vertex| each_atom(&regions.keys.get(vertex), visit)),
        Value::Choice(choice) => choice.options.items().iter().for_each(|it| each_atom(it, visit)),
        Value::Collection(list) => {
            for (key, item) in list.entries().filter(|(_, item)| !item.is_blank()) {
                if !matches!(key, Value::Int(_)) {
                    each_atom(&key, visit);
                }
                each_atom(item, visit);
            }
        }
        _ => visit(value),
    }
}

fn refusal(find: &Unknown, symbol: &str, label: &str) -> Diagnostic {
    Diagnostic::new(Kind::Usage, format!("the rules do not say how {symbol} turns with the board"))
        .label(find.place.clone(), label)
}
