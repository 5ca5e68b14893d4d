//! The primitives that name places. Each makes a sheet of a given, or finds the one that it has.

use std::sync::Arc;

use super::body::{Part, Selection};
use super::dots::CellsAndSides;
use super::mask::Mask;
use super::meaning::slot_of_text;
use super::regions::{ByRegion, InnerWalls, WallList, Walls};
use super::sheet::{Edges, Grid, Layout, Lines, ROWS, Sheet, Stacks, Stage, Whole};
use super::sides::{Around, OneLine};
use super::statement::{Builder, Term, TermKind, error};
use super::words::Call;
use crate::compile::Extent;
use crate::diagnostic::Result;
use crate::formats::extents;
use crate::value::Value;

pub fn whole(builder: &mut Builder, call: &mut Call) -> Result<TermKind> {
    let given = call.take("given")?;
    let indices = match given.kind {
        TermKind::Given(given) => extents(builder.givens, given).len(),
        _ => 0,
    };
    builder.place(&given, indices, "whole", Whole, Part::All)
}

pub fn half_cells(builder: &mut Builder, call: &mut Call) -> Result<TermKind> {
    let grid = call.take("grid")?;
    let Some(sides) = call.optional("sides") else {
        return builder.place(&grid, 2, "half cells", Grid::HALF_CELLS, Part::All);
    };
    let sides = builder.given_with(&sides, 1)?;
    builder.format.also_held.push(sides);
    builder.place(&grid, 2, "cells and sides", CellsAndSides(sides), Part::All)
}

pub fn by_region(builder: &mut Builder, call: &mut Call) -> Result<TermKind> {
    if builder.format.body.sheets.iter().all(|sheet| sheet.layout.stage() != Stage::Walls) {
        return Err(error(call.place, "a clue for each region needs `borders` before it"));
    }
    let (grid, alone) = (call.take("grid")?, call.optional("alone"));
    let alone = alone.as_ref().map_or(Ok(""), Term::text)?.to_owned();
    builder.place(&grid, 2, "by region", ByRegion { alone }, Part::All)
}

pub fn around(builder: &mut Builder, call: &mut Call) -> Result<TermKind> {
    let (edges, mutual) = (call.take("edges")?, call.optional_value("mutual")?);
    builder.place(&edges, 1, "around", Around(mutual), Part::All)
}

pub fn one_line(builder: &mut Builder, call: &mut Call, axis: usize) -> Result<TermKind> {
    let (given, prefix) = (call.take("given")?, call.optional("prefix"));
    let prefix = prefix.as_ref().map_or(Ok(""), Term::text)?.to_owned();
    builder.place(&given, 0, ["one row", "one column"][axis], OneLine { axis, prefix }, Part::All)
}

/// Of the board, it is the holes, whose token the `board` statement names.
pub fn mask(builder: &mut Builder, call: &mut Call) -> Result<TermKind> {
    let (mut grid, value) = (call.take("grid")?, call.take("value")?.value()?);
    let mask = match grid.kind {
        TermKind::Board => Mask {
            value: builder.statement.hole.as_deref().map(slot_of_text),
            grids: builder.statement.grids.clone(),
        },
        _ => Mask { value: Some(value), grids: vec![builder.given_with(&grid, 2)?] },
    };
    grid.kind = TermKind::Given(mask.grids[0]);
    builder.place(&grid, 2, "mask", mask, Part::All)
}

pub fn walls(builder: &mut Builder, call: &mut Call) -> Result<TermKind> {
    let labels = call.take("grid")?;
    let inner = match call.optional("inner").filter(|inner| !inner.is_blank()) {
        Some(list @ Term { kind: TermKind::Given(_), .. }) => {
            let list = builder.given_with(&list, 1)?;
            builder.format.also_held.push(list);
            InnerWalls::Kept(list)
        }
        Some(word) => match word.text() {
            Ok("ignored") => InnerWalls::Ignored,
            Ok("refused") => InnerWalls::Refused,
            _ => return Err(word.expected("a given, \"ignored\" or \"refused\"")),
        },
        None if builder.statement.only_grouped.contains(&builder.given_with(&labels, 2)?) => {
            InnerWalls::Ignored
        }
        None => InnerWalls::Refused,
    };
    builder.place(&labels, 2, "walls", Walls(inner), Part::Cells)
}

impl Builder<'_> {
    /// Part of a sheet, which is made if it is new.
    pub fn place(
        &mut self,
        term: &Term,
        indices: usize,
        name: &'static str,
        layout: impl Layout + 'static,
        part: Part,
    ) -> Result<TermKind> {
        let given = self.given_with(term, indices)?;
        let sheets = &mut self.format.body.sheets;
        let clashes = |sheet: &Sheet| {
            sheet.given == given
                && sheet.name != name
                && sheet.layout.stage().min(layout.stage()) != Stage::Mask
        };
        if sheets.iter().any(clashes) {
            return Err(error(
                &term.place,
                format!("`{}` is laid out in two ways", self.givens[given].name),
            ));
        }
        let sheet = sheets.iter().position(|sheet| sheet.given == given && sheet.name == name);
        let sheet = sheet.unwrap_or_else(|| {
            sheets.push(Sheet { given, name, layout: Arc::new(layout) });
            sheets.len() - 1
        });
        Ok(TermKind::Place(Selection::Of(sheet, part)))
    }

    pub fn grid(
        &mut self,
        call: &mut Call,
        name: &'static str,
        layout: impl Layout + 'static,
    ) -> Result<TermKind> {
        self.place(&call.take("grid")?, 2, name, layout, Part::All)
    }

    pub fn frame(&mut self, call: &mut Call, part: fn(Option<Value>) -> Part) -> Result<TermKind> {
        let grid = call.take("grid")?;
        self.place(&grid, 2, "framed", Grid::ONE_MORE, part(call.optional_value("beside")?))
    }

    pub fn lines(&mut self, call: &mut Call, axis: usize) -> Result<TermKind> {
        let list = call.take("list")?;
        match call.is_true("stacked")? {
            true => self.place(
                &list,
                1,
                ["row stacks", "column stacks"][axis],
                Stacks(Lines(axis)),
                Part::All,
            ),
            false => self.place(&list, 1, ["rows", "columns"][axis], Lines(axis), Part::All),
        }
    }

    /// Of the walls of regions, of a list of walls, of a table of edges, or of a grid that is one cell short.
    pub fn sides(&mut self, call: &mut Call, part: Part, more: [isize; 2]) -> Result<TermKind> {
        let edges = call.take("edges")?;
        match edges.kind {
            TermKind::Place(Selection::Of(sheet, Part::Cells)) => {
                Ok(TermKind::Place(Selection::Of(sheet, part)))
            }
            TermKind::Given(given) if extents(self.givens, given).len() == 2 => {
                let name = if more[ROWS] == 0 { "right sides" } else { "lower sides" };
                self.place(&edges, 2, name, Grid { times: 1, more }, Part::All)
            }
            TermKind::Given(given) if extents(self.givens, given) == [Extent::Free] => {
                self.place(&edges, 1, "wall list", WallList, part)
            }
            _ => self.place(&edges, 1, "edges", Edges, part),
        }
    }

    /// A grid alone stands for its cells, or for the corners if it is declared one larger each way.
    pub fn selection(&mut self, term: &Term) -> Result<Selection> {
        let kind = match &term.kind {
            TermKind::List(places) => {
                return places
                    .iter()
                    .map(|place| self.selection(place))
                    .collect::<Result<_>>()
                    .map(Selection::InTurn);
            }
            TermKind::Given(given) => match extents(self.givens, *given) {
                [Extent::Given { plus: 1, .. }, Extent::Given { plus: 1, .. }] => {
                    self.place(term, 2, "framed", Grid::ONE_MORE, Part::All)?
                }
                _ => self.place(term, 2, "cells", Grid::CELLS, Part::All)?,
            },
            other => other.clone(),
        };
        if let TermKind::Place(selection) = kind {
            Ok(selection)
        } else {
            Err(term.expected("the name of a given"))
        }
    }
}
