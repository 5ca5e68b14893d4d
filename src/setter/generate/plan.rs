//! Which entries of a draft are to be made up, and how.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::division::{Division, Graph};
use super::forms::revealing;
use super::pattern::{Group, Pattern};
use super::source::{Class, Slot, Source};
use super::style::Guide;
use super::{Request, cannot};
use crate::board::{Cell, Size};
use crate::compile::{Extent, Preferences, Program};
use crate::diagnostic::{Diagnostic, Result};
use crate::model::Difficulty;
use crate::setter::Recompiler;
use crate::setter::clues::{Place, Sheet};
use crate::setter::entries::cells_of;
use crate::setter::filling::middle;
use crate::value::{Aspect, Clue, Collection, Form, Given, HIDDEN, Type, Value};

/// An example with fewer cells than this says little of what a good puzzle is like.
const LEAST_EXAMPLE: usize = 16;

pub struct Plan<'a> {
    pub program: &'a Program,
    /// With room in each list of marks that is to be made up.
    pub draft: Vec<Given>,
    pub sources: Vec<Source>,
    pub divisions: Vec<Division>,
    /// The cells that marks may span.
    pub graph: Graph,
    /// The slots of all but marks, as the symmetry groups them.
    pub groups: Vec<Group>,
    /// The givens that hold marks, supplied or made up.
    pub mark_lists: Vec<u32>,
    pub pattern: Pattern,
    /// The token of a hole, if holes are made up.
    pub hole: Option<Value>,
    /// The givens that the `generate` statement works out from the answer, each with its type.
    pub derived: Vec<(u32, Arc<Type>)>,
    /// The settings that have another value while clues are made up.
    pub settings: Vec<(Clue, Value)>,
    pub has_taste: bool,
}

/// Where new clues may go. Each is tried only if those before it fail: a given that is partly filled
/// may be complete, and a hidden clue may be meant to stay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    EmptyGivens,
    Blanks,
    /// A token that keeps a place may become a number.
    Placeholders,
    /// A given that is partly filled may get more of what shapes the board.
    Layout,
}

impl<'a> Plan<'a> {
    /// Without taste, neither the `generate` statement nor the example is heeded.
    pub fn new(
        recompiler: Recompiler<'a>,
        (draft, sheet): (&[Given], &Sheet),
        request: &Request,
        (scope, has_taste): (Scope, bool),
    ) -> Result<Plan<'a>> {
        let program = recompiler.program;
        let mut preferences = program.preferences(draft)?;
        let headed = (0..).zip(&preferences).filter(|it| it.1.is_headed).map(|it| it.0).collect();
        if !has_taste {
            preferences.fill(Preferences::default());
        }
        let (size, cells) = extent(sheet);
        let example = request.example.as_deref().filter(|_| has_taste).and_then(|givens| {
            let (size, cells) = extent(&recompiler.sheet(givens).ok()?);
            (cells.len() >= LEAST_EXAMPLE).then_some((givens, size))
        });
        let guide = |given: usize| Guide {
            laid: &sheet.givens[given],
            preferences: &preferences[given],
            example: example
                .and_then(|(it, size)| Some((&**program.table_of(it, given as u32)?, size))),
            size,
            cell_count: cells.len(),
        };
        let is_empty = |given: usize| sheet.places[given].iter().all(|it| it.value.is_blank());
        let is_marks = |given: &usize| sheet.givens[*given].ty.has(&Aspect::Span);
        let is_regions = |given: &usize| sheet.givens[*given].ty.has(&Aspect::Regions);
        let mut free = Vec::from_iter(free_givens(program, draft, sheet));
        // Marks that are settings are made up only if taste asks for them, and none is supplied.
        if (0..draft.len()).filter(is_marks).all(is_empty) {
            let is_asked_for = |&it: &usize| {
                program.declarations()[it].is_setting && preferences[it].areas.is_some()
            };
            free.extend((0..draft.len()).filter(is_marks).filter(is_asked_for));
        }
        let mut plan = Plan {
            program,
            draft: draft.to_vec(),
            sources: Vec::new(),
            divisions: Vec::new(),
            graph: Graph::default(),
            groups: Vec::new(),
            mark_lists: free.iter().copied().filter(is_marks).map(|given| given as u32).collect(),
            pattern: Pattern::new(request.symmetry, sheet, headed)?,
            hole: None,
            derived: Vec::new(),
            settings: if has_taste { settings(program, draft)? } else { Vec::new() },
            has_taste,
        };
        let on_board =
            Vec::from_iter((0..draft.len()).filter(|&it| sheet.givens[it].hole.is_some()));
        let is_bare = on_board.iter().all(|it| free.contains(it) && is_empty(*it))
            && sheet.frame.as_ref().is_some_and(|frame| frame.holes.is_empty());
        // The other givens must be able to leave a hole blank.
        let holder =
            on_board.iter().find(|it| is_regions(it)).or(on_board.first()).filter(|holder| {
                is_bare && on_board.iter().all(|it| it == *holder || draft[*it].admits_blank)
            });
        let outside = || free.iter().filter(|&&it| sheet.givens[it].side.is_some());
        let has_full_margins = outside().all(|&it| guide(it).is_full());
        let has_marks = free.iter().any(|it| is_marks(it) && !is_empty(*it));
        let uses_marks = free.iter().any(|it| is_marks(it) && !guide(*it).is_unused());
        for &given in &free {
            let (guide, places) = (guide(given), &sheet.places[given]);
            let hole = guide.laid.hole.clone().filter(|_| holder == Some(&given)).filter(|token| {
                guide.preferences.values.is_none()
                    && guide.example_share(|it| it == token).is_some()
                    || guide.forms(true).is_empty() && !is_regions(&given)
            });
            plan.hole = plan.hole.take().or(hole.clone());
            if has_taste && program.is_derived(given) && is_empty(given) {
                plan.derived.push((given as u32, guide.laid.ty.clone().into()));
            } else if is_regions(&given) {
                let division = is_empty(given).then(|| division(&guide, places, hole, request));
                plan.divisions.extend(division.flatten());
            } else if is_marks(&given) && is_empty(given) {
                let is_wanted =
                    !has_marks && (!guide.is_unused() || !uses_marks && scope == Scope::Layout);
                if is_wanted || has_marks && scope == Scope::Layout && !guide.is_unused() {
                    plan.add_marks(given as u32, &guide);
                }
            } else {
                let is_full = is_empty(given)
                    && guide.is_full()
                    && (guide.laid.side.is_none() || has_full_margins);
                let mut forms = guide.forms(is_full);
                forms.extend(hole.map(|token| (Form::Known(token), 1)));
                let own = (is_empty(given), is_marks(&given));
                plan.sources.extend(source(given as u32, &guide, (places, forms), own, scope));
            }
        }
        plan.graph = Graph::new(cells.clone(), &plan.pattern.motions);
        // A total that is told of the whole board is no reason to leave the board as it is.
        let is_single = |it: &Source| program.table_of(draft, it.given).is_none();
        if scope == Scope::EmptyGivens
            && plan.divisions.is_empty()
            && plan.sources.iter().all(is_single)
        {
            plan.sources.clear();
        }
        plan.classify(recompiler, sheet)?;
        for source in &mut plan.sources {
            source.shares = guide(source.given as usize).shares(|value| source.is_marked(value));
            source.is_movable &= source.shapes_layout();
            source.settle_placeholders(&plan.draft, program);
        }
        plan.sources.retain(|source| !source.slots.is_empty());
        plan.group(sheet)?;
        Ok(plan)
    }

    pub fn is_empty(&self) -> bool {
        self.sources.is_empty() && self.divisions.is_empty() && self.derived.is_empty()
    }

    pub fn has_layout(&self) -> bool {
        !self.divisions.is_empty() || self.sources.iter().any(|source| source.is_movable)
    }

    /// Two plans for one draft differ if this does.
    pub fn extent(&self) -> (usize, usize) {
        let slots = self.sources.iter().map(|source| source.slots.len());
        (
            slots.sum::<usize>() + self.derived.len(),
            self.sources.iter().filter(|source| source.is_movable).count(),
        )
    }

    pub fn value<'g>(&self, givens: &'g [Given], clue: Clue) -> &'g Value {
        &self.program.entries_of(givens, clue.given)[clue.entry as usize]
    }

    pub fn changed(&self, givens: &[Given], changes: &[(Clue, Value)]) -> Vec<Given> {
        self.program.with_changes(givens, changes.iter().map(|(clue, value)| (*clue, value)))
    }

    pub fn has_any_length(&self, given: u32) -> bool {
        self.program.declarations()[given as usize].extents == [Extent::Free]
    }

    fn add_marks(&mut self, given: u32, guide: &Guide) {
        let areas = guide.mark_areas();
        if self.has_any_length(given) {
            let room = vec![Value::Blank; guide.cell_count.div_ceil(*areas.start().max(&2))];
            self.draft[given as usize].value = Collection::list(room).into();
        }
        let entries = 0..self.program.entries_of(&self.draft, given).len() as u32;
        let slots = entries.map(|entry| Slot::new(Clue { given, entry }, &Value::Blank)).collect();
        let source = Source::new(given, guide, slots, guide.forms(false), true);
        self.sources.push(Source { mark_areas: Some(areas), rank: 2, ..source });
    }

    fn group(&mut self, sheet: &Sheet) -> Result<()> {
        let is_patterned =
            |it: &&Source| it.regions.is_none() && !self.mark_lists.contains(&it.given);
        let patterned = Vec::from_iter(self.sources.iter().filter(is_patterned).map(|it| it.given));
        let slots = || self.sources.iter().flat_map(|source| &source.slots).map(|slot| slot.clue);
        let (groups, has_pattern) = self.pattern.groups(sheet, &patterned, &slots().collect())?;
        self.groups = groups;
        let mut group_of = FxHashMap::default();
        for (at, group) in self.groups.iter().enumerate() {
            group_of.extend(group.clues.iter().map(|&clue| (clue, at)));
        }
        for slot in self.sources.iter_mut().flat_map(|source| &mut source.slots) {
            slot.group = group_of.get(&slot.clue).copied().unwrap_or_else(|| {
                self.groups.push(Group { clues: vec![slot.clue], is_anchored: false });
                self.groups.len() - 1
            });
        }
        // Regions are the pattern only where no clue makes one.
        for division in self.divisions.iter_mut().filter(|_| !has_pattern) {
            division.graph = Graph::new(division.graph.cells.clone(), &self.pattern.motions);
        }
        let is_placed = has_pattern
            || !self.derived.is_empty()
            || !self.divisions.is_empty()
            || !self.mark_lists.is_empty()
            || self.sources.iter().any(|source| source.regions.is_some());
        self.pattern.check(is_placed || self.is_empty())
    }
}

/// The givens that neither the rules supply, nor are single values that are known.
pub fn free_givens(
    program: &Program,
    draft: &[Given],
    sheet: &Sheet,
) -> impl Iterator<Item = usize> {
    (0..draft.len()).filter(move |&given| {
        let places = &sheet.places[given];
        program.declarations()[given].supply.is_none()
            && (draft[given].admits_blank || places.iter().any(|place| place.value.is_blank()))
    })
}

/// The error for a draft in which nothing can be made up.
pub fn nothing_to_make(program: &Program, draft: &[Given], sheet: &Sheet) -> Diagnostic {
    let has_blank = |given: &usize| sheet.places[*given].iter().any(|it| it.value.is_blank());
    match free_givens(program, draft, sheet).find(has_blank) {
        Some(given) => {
            cannot(&format!("`{}` holds free text, which cannot be made up", draft[given].name))
                .help("give it a type that lists its values")
        }
        None => cannot("its input has no blank in which a clue could stand").help(
            "clues go in the givens that are not supplied, by the input or by the rules' file",
        ),
    }
}

/// The usual value of each setting that is blank.
fn settings(program: &Program, draft: &[Given]) -> Result<Vec<(Clue, Value)>> {
    let known = Vec::from_iter(draft.iter().map(|given| Some(given.value.clone())));
    let mut settings = Vec::new();
    for (given, declaration) in program.declarations().iter().enumerate() {
        if declaration.is_setting && draft[given].value.is_blank() {
            let clue = Clue { given: given as u32, entry: 0 };
            settings.extend(program.usual(given, &known)?.map(|usual| (clue, usual.0)));
        }
    }
    Ok(settings)
}

/// The size of the board and its cells. Without a board, they are those of the largest grid.
fn extent(sheet: &Sheet) -> (Size, Vec<Cell>) {
    if let Some(frame) = &sheet.frame {
        let cells = frame.board.cells().filter(|cell| frame.holes.binary_search(cell).is_err());
        return (frame.board.size, cells.collect());
    }
    let cells =
        |places: &Vec<Place>| Vec::from_iter(places.iter().filter_map(|it| it.key.as_cell()));
    let cells = sheet.places.iter().map(cells).max_by_key(Vec::len).unwrap_or_default();
    (Size::around(cells.iter().copied()), cells)
}

fn division(
    guide: &Guide,
    places: &[Place],
    hole: Option<Value>,
    request: &Request,
) -> Option<Division> {
    let cells = places.iter().map(|place| place.key.as_cell()).collect::<Option<Vec<_>>>()?;
    let gap = hole.or(guide.laid.ty.admits_blank().then_some(Value::Blank));
    let gaps = gap.and_then(|gap| {
        let stated = guide.preferences.share.as_ref().map(|it| 100 - it.end()..=100 - it.start());
        let share = stated.or_else(|| guide.example_share(|value| *value == gap))?;
        (*share.end() > 0).then_some((gap, share))
    });
    let (clues, mut styles) = (places.iter().map(|it| it.clue).collect(), guide.region_styles());
    // Among a few large regions, only a tiny one gives an easy first step.
    if request.difficulty == Some(Difficulty::Easy) {
        for style in styles.iter_mut().filter(|style| style.count.is_some()) {
            style.areas = 1..=*style.areas.end();
        }
    }
    (!cells.is_empty()).then(|| Division { clues, graph: Graph::new(cells, &[]), gaps, styles })
}

fn source(
    given: u32,
    guide: &Guide,
    (places, forms): (&[Place], Vec<(Form, usize)>),
    (is_empty, is_marks): (bool, bool),
    scope: Scope,
) -> Option<Source> {
    let has_numbers = forms.iter().any(|form| form.0.numbers() > 0);
    let slot = |place: &Place| {
        let slot = Slot::new(place.clue, &place.key);
        let may_reveal = is_marks || scope >= Scope::Placeholders;
        match (&place.value, revealing(&place.value, guide.bounds())) {
            (_, Some(form)) if may_reveal => {
                Some(Slot { class: Some(Class::new([(form, 1)], true)), ..slot })
            }
            (Value::Text(token), _) if may_reveal && (has_numbers || **token == HIDDEN) => {
                Some(slot)
            }
            (Value::Blank, _) if !is_marks && (is_empty || scope >= Scope::Blanks) => Some(slot),
            _ => None,
        }
    };
    let slots = Vec::from_iter(places.iter().filter_map(slot));
    let has_values = forms.iter().any(|form| form.0 != Form::BLANK);
    let is_movable = !is_marks && (is_empty || scope == Scope::Layout);
    (has_values && !slots.is_empty()).then(|| Source::new(given, guide, slots, forms, is_movable))
}

impl Source {
    fn new(
        given: u32,
        guide: &Guide,
        slots: Vec<Slot>,
        forms: Vec<(Form, usize)>,
        is_movable: bool,
    ) -> Source {
        let is_single = guide.laid.value.as_collection().is_none();
        Source {
            given,
            slots,
            classes: vec![Class::new(forms, true)],
            bounds: guide.bounds(),
            shares: vec![20..=20],
            is_movable,
            is_kept: guide.preferences.is_kept,
            rank: if is_single { 3 } else { u8::from(!guide.is_unused()) },
            regions: None,
            mark_areas: None,
        }
    }

    /// Lets each supplied token become a value of its class, and drops the slots that cannot change.
    fn settle_placeholders(&mut self, draft: &[Given], program: &Program) {
        let values = program.entries_of(draft, self.given);
        let (classes, is_movable, is_marks) =
            (&self.classes, self.is_movable, self.mark_areas.is_some());
        self.slots.retain_mut(|slot| {
            let value = &values[slot.clue.entry as usize];
            if slot.class.is_some() || is_marks {
                return true;
            } else if value.is_blank() {
                let is_own = |it: &&Arc<Class>| classes.len() == 1 || it.admits(value);
                return is_movable || classes.iter().find(is_own).is_some_and(|it| it.has_choice());
            }
            let is_hidden = value.as_text() == Some(HIDDEN);
            let is_telling = |form: &Form| form.numbers() > 0 || is_hidden && *form != Form::BLANK;
            let mut own = classes.iter().filter(|it| it.is_open && it.forms.iter().any(is_telling));
            slot.class = own.clone().find(|it| it.admits(value)).or(own.next()).map(|class| {
                let telling = class.weighted_forms().filter(|form| is_telling(&form.0));
                Class::new(telling.chain([(Form::Known(value.clone()), 1)]), true)
            });
            slot.class.is_some()
        });
    }
}

impl Slot {
    fn new(clue: Clue, key: &Value) -> Slot {
        Slot { clue, cell: key.as_cell(), point: cells_of(key).map(middle), class: None, group: 0 }
    }
}
