//! What a new puzzle should look like: as its `generate` statement says, or else as its example does,
//! or else as most puzzles do. Later attempts stray further from the first guess.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::division::Style;
use super::forms::{Bounds, forms_of, numbers_in};
use crate::board::{Cell, Rectangle, Size};
use crate::compile::{Laid, Preferences};
use crate::value::{Aspect, Collection, Form, Value};

/// The shares of marked entries that are tried, in per cent.
const SHARES: [RangeInclusive<usize>; 5] = [14..=26, 25..=40, 6..=14, 45..=70, 100..=100];
/// The areas of regions that are tried, beside those of a line of the board.
const AREAS: [RangeInclusive<usize>; 4] = [2..=6, 4..=10, 1..=4, 2..=2];
/// Numbers go at least this high, where their type lets them.
const LEAST_GREATEST: i64 = 64;

/// What is known of how one given should look.
pub struct Guide<'a> {
    pub laid: &'a Laid,
    pub preferences: &'a Preferences,
    /// Its entries in the example, and the size of the example's board.
    pub example: Option<(&'a Collection, Size)>,
    pub size: Size,
    pub cell_count: usize,
}

impl Guide<'_> {
    pub fn bounds(&self) -> Bounds {
        let side = i64::from(self.size.height.max(self.size.width));
        let numbers = Vec::from_iter(self.values().iter().flat_map(numbers_in));
        let usual = match (numbers.iter().min().zip(numbers.iter().max()), self.example) {
            (Some((&least, &most)), Some((_, size))) if numbers.len() > 3 => {
                let own = i64::from(size.height.max(size.width));
                // Numbers that are about as large as the board is long most likely grow with it.
                let is_like_side = (most - own).abs() <= 2;
                (least, if is_like_side { most + side - own } else { most * side.max(own) / own })
            }
            _ => (1, side.max(2)),
        };
        let greatest = LEAST_GREATEST.max(self.cell_count as i64).max(2 * usual.1);
        let line = if self.laid.side.is_some() { side as usize } else { 8 };
        Bounds { usual, greatest, line }
    }

    /// Each with its weight. `is_full` leaves out blank.
    pub fn forms(&self, is_full: bool) -> Vec<(Form, usize)> {
        let (ty, bounds) = (&self.laid.ty, self.bounds());
        let mut forms = forms_of(self.preferences.values.as_ref().unwrap_or(ty), bounds);
        forms.retain(|form| *form != Form::BLANK);
        let count = |form: &Form| self.values().iter().filter(|it| form.admits(it)).count();
        // Beside numbers, a bare token that the example does without is most likely a placeholder.
        let is_unused = |form: &Form| match form {
            Form::Known(token @ Value::Text(_)) => {
                count(form) == 0 && !ty.aspects_of(token).any(|it| *it == Aspect::Compass)
            }
            _ => false,
        };
        if self.preferences.values.is_none()
            && forms.iter().any(|it| it.numbers() > 0 && count(it) > 0)
        {
            forms.retain(|form| !is_unused(form));
        }
        if ty.admits_blank() && !is_full {
            forms.insert(0, Form::BLANK);
        }
        let weighted = |form: Form| {
            let weight = 1 + 4 * count(&form);
            (form, weight)
        };
        forms.into_iter().map(weighted).collect()
    }

    /// Whether every entry is to hold something.
    pub fn is_full(&self) -> bool {
        match &self.preferences.share {
            Some(share) => *share.start() == 100,
            None => self.values().len() > 1 && !self.values().iter().any(Value::is_blank),
        }
    }

    /// Whether the example does without it.
    pub fn is_unused(&self) -> bool {
        self.preferences.share.is_none()
            && self.preferences.areas.is_none()
            && self.example.is_some()
            && self.values().iter().all(Value::is_blank)
    }

    pub fn shares(&self, is_marked: impl Fn(&Value) -> bool) -> Vec<RangeInclusive<usize>> {
        if let Some(share) = &self.preferences.share {
            return vec![share.clone()];
        }
        match self.example_share(is_marked) {
            Some(share) => {
                let denser = *share.end()..=(share.end() * 3 / 2 + 2).min(100);
                [vec![share.clone(), share.clone(), denser, share], SHARES.to_vec()].concat()
            }
            None => SHARES.to_vec(),
        }
    }

    /// Around the share of the example's entries that pass a test, if any does.
    pub fn example_share(&self, test: impl Fn(&Value) -> bool) -> Option<RangeInclusive<usize>> {
        let count = self.values().iter().filter(|value| test(value)).count();
        let share = (count * 100).checked_div(self.values().len()).filter(|_| count > 0)?;
        let room = share.min(100 - share) / 5;
        Some(share - room..=share + room)
    }

    pub fn mark_areas(&self) -> RangeInclusive<usize> {
        let span = |mark: &Value| match mark {
            Value::Record(mark) => Some(mark.span()?.len()),
            _ => None,
        };
        let areas = || self.values().iter().filter_map(span);
        let seen = areas().min().zip(areas().max()).map(|(least, most)| least..=most);
        self.preferences.areas.clone().or(seen).unwrap_or(2..=4)
    }

    pub fn region_styles(&self) -> Vec<Style> {
        let Size { height, width } = self.size;
        let line = self.cell_count / usize::from(height.max(width)).max(1);
        let regions = self.example_regions();
        let is_rectangle = |cells: &Vec<Cell>| {
            Rectangle::around(cells.iter().copied()).is_some_and(|it| it.size.area() == cells.len())
        };
        let has_rectangles = self.preferences.has_rectangles
            || (regions.iter().any(|it| it.len() > 3) && regions.iter().all(is_rectangle));
        let plain = |areas: &RangeInclusive<usize>| {
            let (least, most) = (*areas.start(), (*areas.end()).min(self.cell_count));
            // The middle of the range is the likeliest.
            let draws = (least..=most).flat_map(|area| {
                std::iter::repeat_n(area, (area - least).min(most - area).min(2) + 1)
            });
            Style { areas: areas.clone(), draws: draws.collect(), count: None, has_rectangles }
        };
        // As many regions as the board has rows, as where each is to hold as much as a row does.
        let like_rows = |areas: RangeInclusive<usize>| Style {
            areas: areas.clone(),
            count: Some(height.into()),
            ..plain(&(*areas.start()..=(2 * line).saturating_sub(*areas.start())))
        };
        let is_like_rows = self.example.is_some_and(|(_, size)| {
            size.height == size.width && regions.len() == usize::from(size.height)
        });
        if let Some(areas) = &self.preferences.areas {
            let is_wide = areas.contains(&line) && 3 * areas.end() >= 4 * line;
            return vec![if is_like_rows && is_wide {
                like_rows(areas.clone())
            } else {
                plain(areas)
            }];
        }
        let uneven = like_rows(line.div_ceil(3)..=3 * line);
        let mut styles = Vec::from_iter(AREAS.iter().map(plain));
        styles.splice(1..1, [uneven.clone(), plain(&(line..=line))]);
        let draws = Vec::from_iter(regions.iter().map(Vec::len));
        if let Some((&least, &most)) = draws.iter().min().zip(draws.iter().max()) {
            let areas = if least == most { least..=most } else { least..=most + most / 4 };
            let seen = match is_like_rows {
                true if least == most => plain(&(line..=line)),
                true => uneven,
                false => Style { areas, draws, count: None, has_rectangles },
            };
            styles.splice(0..0, std::iter::repeat_n(seen, 4));
        }
        styles
    }

    fn values(&self) -> &[Value] {
        self.example.map_or(&[], |example| example.0.items())
    }

    fn example_regions(&self) -> Vec<Vec<Cell>> {
        let (mut places, mut regions) = (FxHashMap::default(), Vec::<Vec<Cell>>::new());
        for (key, label) in self.example.iter().flat_map(|example| example.0.entries()) {
            if !label.is_blank() && self.laid.hole.as_ref() != Some(label) {
                let place = *places.entry(label).or_insert(regions.len());
                regions.resize_with(regions.len().max(place + 1), Vec::new);
                regions[place].extend(key.as_cell());
            }
        }
        regions
    }
}
