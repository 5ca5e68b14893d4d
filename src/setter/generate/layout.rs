//! Random layouts, and small changes to them. A layout is what the rules need to know before they can
//! be compiled: regions, walls, the shapes of marks.

use super::chance::{any, by_nearness, early, one_in};
use super::forms::{least_value, nudged};
use super::plan::Plan;
use super::source::Source;
use crate::board::Point;
use crate::engine::Random;
use crate::value::{Clue, Collection, Form, Given, Record, Value};

/// Of a hundred cells, how many the first marks span between them.
const MARKED_CELLS: usize = 50;

type Changes = Vec<(Clue, Value)>;

impl Plan<'_> {
    /// `None` if no regions of the attempt's style were found.
    pub fn random_layout(&self, attempt: usize, random: &mut Random) -> Option<Vec<Given>> {
        let mut changes = Changes::new();
        for division in &self.divisions {
            changes.extend(division.random(attempt, random)?);
        }
        let (marks, others): (Vec<&Source>, Vec<_>) =
            self.sources.iter().partition(|source| source.mark_areas.is_some());
        for source in others.into_iter().filter(|it| it.is_movable && it.shapes_layout()) {
            let (range, before) = (source.marked(attempt), changes.len());
            let wanted = random.between(*range.start() as i64, *range.end() as i64) as usize;
            let mut order = Vec::from_iter(0..source.slots.len());
            random.shuffle(&mut order);
            for slot in order {
                let is_wanted = source.ground().is_none() || changes.len() - before < wanted;
                if is_wanted && !changes[before..].iter().any(|it| it.0 == source.slots[slot].clue)
                {
                    self.put(source, slot, source.random_mark(random), &mut changes, random);
                }
            }
        }
        let mut givens = self.changed(&self.draft, &changes);
        for _ in 0..self.graph.cells.len() {
            let Some(source) = any(&marks, random) else { break };
            if self.spanned(&givens).iter().flatten().count() * 100
                < MARKED_CELLS * self.graph.cells.len()
            {
                let start = random.below(self.graph.cells.len());
                givens =
                    self.changed(&givens, &self.new_mark(source, &givens, (start, false), random));
            }
        }
        Some(givens)
    }

    /// The same layout with nothing in the sources whose values the rules need to know, and then with
    /// the least value everywhere. Where a random layout has no solution, one of these often has.
    pub fn plain_layouts(
        &self,
        givens: &[Given],
        attempt: usize,
        random: &mut Random,
    ) -> Vec<Vec<Given>> {
        let is_closed = |it: &&Source| {
            it.is_movable && it.mark_areas.is_none() && it.is_closed() && it.ground().is_some()
        };
        let closed = Vec::from_iter(self.sources.iter().filter(is_closed));
        let is_dense = closed.iter().any(|it| 2 * it.marked(attempt).start() > it.slots.len());
        let mut layouts = Vec::new();
        for is_blank in
            [true, false].into_iter().filter(|&it| !closed.is_empty() && (is_dense || !it))
        {
            let mut changes = Changes::new();
            for source in &closed {
                let value = if is_blank { Value::Blank } else { least(source, random) };
                changes.extend(source.slots.iter().map(|slot| (slot.clue, value.clone())));
            }
            layouts.push(self.changed(givens, &changes));
        }
        layouts
    }

    /// The layout with a small change near a point, if one was found.
    pub fn changed_layout(
        &self,
        givens: &[Given],
        (centre, attempt): (Option<Point>, usize),
        random: &mut Random,
    ) -> Option<Vec<Given>> {
        let sources = Vec::from_iter(self.sources.iter().filter(|source| source.is_movable));
        let pick = random.below(sources.len() + self.divisions.len());
        let changes = match sources.get(pick) {
            Some(source) if source.mark_areas.is_some() => {
                let near = self.graph.by_nearness(centre, random);
                let start = near.first().map(|_| early(&near, random))?;
                self.new_mark(source, givens, (start, true), random)
            }
            Some(source) => self.changed_slots(source, givens, centre, random),
            None => {
                let division = self.divisions.get(pick - sources.len())?;
                let values = self.program.entries_of(givens, division.clues[0].given);
                division.changed(values, (centre, attempt), random)?
            }
        };
        let is_new = changes.iter().any(|(clue, value)| self.value(givens, *clue) != value);
        is_new.then(|| self.changed(givens, &changes))
    }

    /// One to three edits, since some layouts can only change in several places at once.
    fn changed_slots(
        &self,
        source: &Source,
        givens: &[Given],
        centre: Option<Point>,
        random: &mut Random,
    ) -> Changes {
        let mut near = by_nearness(source.slots.iter().map(|slot| slot.point), centre, random);
        near.retain(|&slot| source.slots[slot].class.is_none());
        let value = |slot: usize| self.value(givens, source.slots[slot].clue);
        let marked = Vec::from_iter(near.iter().copied().filter(|&it| source.is_marked(value(it))));
        let (is_closed, mut changes) = (source.is_closed(), Changes::new());
        let has_tokens =
            || source.classes.iter().any(|it| matches!(it.forms[..], [Form::Record(..)]));
        match random.below(4) {
            _ if !is_closed || source.ground().is_none() => {}
            0 if has_tokens() => return self.numbered_walk(source, givens, &near, random),
            1 if marked.len() > 2 => return self.merger(source, &marked, random),
            _ => {}
        }
        for _ in 0..[1, 1, 1, 2, 2, 3][random.below(6)] * usize::from(!near.is_empty()) {
            let slot = early(&near, random);
            let mark = marked.first().map(|_| marked[random.below(marked.len().min(4))]);
            match (random.below(if is_closed { 8 } else { 5 }), mark) {
                (0, Some(mark)) if source.ground().is_some() => {
                    self.put(source, mark, Value::Blank, &mut changes, random);
                }
                (1 | 2, Some(mark)) => {
                    self.put(source, mark, value(slot).clone(), &mut changes, random);
                    self.put(source, slot, value(mark).clone(), &mut changes, random);
                }
                (5 | 6, Some(_)) => {
                    let copied = value(marked[random.below(marked.len().min(12))]);
                    self.put(source, slot, copied.clone(), &mut changes, random);
                }
                (7, Some(mark)) => {
                    let nudged = nudged(value(mark), random);
                    if source.classes.iter().any(|class| class.admits(&nudged)) {
                        self.put(source, slot, nudged, &mut changes, random);
                    }
                }
                _ if source.is_marked(value(slot))
                    && source.ground().is_some()
                    && random.coin() =>
                {
                    self.put(source, slot, Value::Blank, &mut changes, random);
                }
                _ => self.put(source, slot, source.random_mark(random), &mut changes, random),
            }
        }
        changes
    }

    /// The first of some marks takes over from one near it, or from two that mirror each other about it.
    fn merger(&self, source: &Source, marked: &[usize], random: &mut Random) -> Changes {
        let (point, mut changes) = (|slot: usize| source.slots[slot].point, Changes::new());
        let near = by_nearness(marked[1..].iter().map(|&it| point(it)), point(marked[0]), random);
        let reach = if random.coin() { 4 } else { 12 };
        let other = marked[1 + near[random.below(near.len().min(reach))]];
        let image = point(marked[0]).zip(point(other)).map(|(own, other)| own + own - other);
        self.put(source, other, Value::Blank, &mut changes, random);
        match marked[1..].iter().find(|&&it| point(it) == image).filter(|_| !one_in(3, random)) {
            Some(&image) => self.put(source, image, Value::Blank, &mut changes, random),
            None => self.put(source, marked[0], source.random_mark(random), &mut changes, random),
        }
        changes
    }

    /// Compound tokens along a walk over blank cells, in which one number counts up from its least and
    /// the others are new.
    fn numbered_walk(
        &self,
        source: &Source,
        givens: &[Given],
        near: &[usize],
        random: &mut Random,
    ) -> Changes {
        let (Value::Record(first), mut changes) = (least(source, random), Changes::new()) else {
            return Changes::new();
        };
        let (mut token, counter) = (Record::clone(&first), random.below(first.fields.len()));
        let values = || source.slots.iter().map(|slot| self.value(givens, slot.clue));
        for (field, own) in token.fields.iter_mut().enumerate().filter(|it| it.0 != counter) {
            let number = |value: &Value| {
                if let Value::Record(it) = value { it.fields.get(field)?.as_int() } else { None }
            };
            let is_new = |it: &i64| !values().any(|value| number(value) == Some(*it));
            *own = own
                .as_int()
                .and_then(|least| (least..).find(is_new))
                .map_or(own.clone(), Value::Int);
        }
        let mut free = Vec::from_iter(
            near.iter()
                .map(|&it| &source.slots[it])
                .filter(|it| self.value(givens, it.clue).is_blank()),
        );
        let mut next = free.first().map(|_| 0);
        for _ in 0..2 + random.below(5) {
            let (Some(at), Some(count)) = (next, token.fields.get(counter).and_then(Value::as_int))
            else {
                break;
            };
            let (slot, value) = (free.remove(at), Value::Record(token.clone().into()));
            changes.extend(source.class_of(slot, &value).map(|_| (slot.clue, value)));
            token.fields[counter] = Value::Int(count + 1);
            let is_next = |&it: &usize| {
                slot.cell
                    .is_some_and(|cell| cell.neighbors().any(|near| free[it].cell == Some(near)))
            };
            next = any(&Vec::from_iter((0..free.len()).filter(is_next)), random).copied();
        }
        changes
    }

    /// Gives a slot a value, and the rest of its group values of the same class.
    fn put(
        &self,
        source: &Source,
        slot: usize,
        value: Value,
        changes: &mut Changes,
        random: &mut Random,
    ) {
        let slot = &source.slots[slot];
        let class = source.class_of(slot, &value).filter(|_| source.is_marked(&value));
        let group = self.groups.get(slot.group).into_iter().flat_map(|group| &group.clues);
        let others = group.filter(|&&clue| clue != slot.clue);
        // Where every entry holds something, any layout is symmetric.
        for &clue in others.filter(|_| source.ground().is_some()) {
            let like = class.as_ref().map(|class| class.random_value(source.bounds, random));
            changes.push((clue, like.unwrap_or(Value::Blank)));
        }
        changes.push((slot.clue, value));
    }

    /// By cell of the graph, the mark that spans it.
    fn spanned(&self, givens: &[Given]) -> Vec<Option<Clue>> {
        let mut owners = vec![None; self.graph.cells.len()];
        for &given in &self.mark_lists {
            for (entry, mark) in (0..).zip(self.program.entries_of(givens, given)) {
                let Value::Record(mark) = mark else { continue };
                let cells = mark.span().into_iter().flat_map(|cells| cells.items());
                for cell in cells.filter_map(|cell| self.graph.position(cell.as_cell()?)) {
                    owners[cell] = Some(Clue { given, entry });
                }
            }
        }
        owners
    }

    /// A mark along a random walk over cells that no other spans, with its images. If `may_replace`,
    /// it takes the place of one that was made up at its start.
    fn new_mark(
        &self,
        source: &Source,
        givens: &[Given],
        (start, may_replace): (usize, bool),
        random: &mut Random,
    ) -> Changes {
        let (mut owners, mut changes) = (self.spanned(givens), Changes::new());
        for cell in self.graph.orbit(vec![start]).concat() {
            if let Some(old) =
                owners[cell].filter(|&old| may_replace && self.value(&self.draft, old).is_blank())
            {
                owners
                    .iter_mut()
                    .filter(|owner| **owner == Some(old))
                    .for_each(|owner| *owner = None);
                changes.push((old, Value::Blank));
            }
        }
        let Some(areas) = source.mark_areas.as_ref().filter(|_| owners[start].is_none()) else {
            return Changes::new();
        };
        let (aim, mut walk) =
            (random.between(*areas.start() as i64, *areas.end() as i64), vec![start]);
        while (walk.len() as i64) < aim {
            let near = self.graph.neighbors[walk[walk.len() - 1]].iter().copied();
            let free =
                Vec::from_iter(near.filter(|&it| owners[it].is_none() && !walk.contains(&it)));
            let Some(&next) = any(&free, random) else { break };
            walk.push(next);
        }
        if random.coin() {
            walk.reverse();
        }
        let orbit = self.graph.orbit(walk);
        let mut cells = orbit.concat();
        cells.sort_unstable();
        let mut room = source.slots.iter().filter(|slot| self.value(givens, slot.clue).is_blank());
        let fits = orbit[0].len() >= *areas.start()
            && cells.windows(2).all(|pair| pair[0] != pair[1])
            && cells.iter().all(|&cell| owners[cell].is_none());
        for walk in orbit {
            let Some(slot) = room.next().filter(|_| fits) else { return Changes::new() };
            let cells = walk.into_iter().map(|cell| Value::Cell(self.graph.cells[cell]));
            let class = source.classes[0].over(&Collection::list(cells.collect()).into());
            changes.push((slot.clue, class.random_value(source.bounds, random)));
        }
        changes
    }
}

/// A mark of a source in which every number is as low as it can be.
fn least(source: &Source, random: &mut Random) -> Value {
    let forms = source.classes.iter().flat_map(|class| class.forms.iter());
    let forms = Vec::from_iter(forms.filter(|form| **form != Form::BLANK));
    any(&forms, random).map_or(Value::Blank, |form| least_value(form))
}
