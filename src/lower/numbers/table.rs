//! Lowers tables: two columns to support clauses (Gent, 2002), and more to a compact table.

use super::{Facts, Lowering};
use crate::engine::Lit;
use crate::lower::facts::for_each_gap;
use crate::model::Node;
use crate::propagators::numbers::CompactTable;
use crate::value::{Domain, Term};

pub fn require(lowering: &mut Lowering<'_>, terms: &[Term], rows: &[i64]) {
    let (width, lits) = (terms.len(), possible_rows(lowering, terms, rows));
    for (column, &term) in terms.iter().enumerate() {
        if lowering.engine.is_interrupted() {
            return;
        }

        let x = lowering.int(term);
        let mut listed: Vec<Lit> = lits.iter().skip(column).step_by(width).copied().collect();
        listed.sort_unstable();
        lowering.engine.add_clause(listed.iter().copied());
        for (_, lit) in lowering.engine.value_lits(x).to_vec() {
            if listed.binary_search(&lit).is_err() {
                lowering.engine.add_clause([!lit]);
            }
        }
    }
    if width > 2 {
        CompactTable::post(&mut lowering.engine, width, &lits);
    } else if width == 2 {
        for column in 0..2 {
            let mut pairs: Vec<_> =
                lits.chunks(2).map(|row| (row[column], row[1 - column])).collect();
            pairs.sort_unstable();
            for group in pairs.chunk_by(|a, b| a.0 == b.0) {
                lowering.engine.add_clause(group.iter().map(|pair| pair.1).chain([!group[0].0]));
            }
        }
    }
}

pub fn forbid(lowering: &mut Lowering<'_>, terms: &[Term], rows: &[i64]) {
    for row in possible_rows(lowering, terms, rows).chunks(terms.len()) {
        lowering.engine.add_clause(row.iter().map(|&lit| !lit));
    }
}

pub fn presolve(facts: &mut Facts<'_>, terms: &[Term], rows: &[i64]) {
    if facts.meter.spend(rows.len()) {
        return;
    }
    let rows: Vec<&[i64]> =
        rows.chunks(terms.len()).filter(|row| fits(facts, terms, row)).collect();
    for (column, &term) in terms.iter().enumerate() {
        if facts.meter.spend(rows.len()) {
            return;
        }
        let listed = Node::Within(term, Domain::from_values(rows.iter().map(|row| row[column])));
        for_each_gap(&listed, true, |low, high| facts.exclude(term, low, high));
    }
}

fn fits(facts: &Facts<'_>, terms: &[Term], row: &[i64]) -> bool {
    terms.iter().zip(row).all(|(&term, &value)| facts.contains(term, value))
}

/// The rows that the terms may make, end to end, as literals.
fn possible_rows(lowering: &mut Lowering<'_>, terms: &[Term], rows: &[i64]) -> Vec<Lit> {
    let mut lits = Vec::new();
    for row in rows.chunks(terms.len()) {
        if lowering.engine.is_interrupted_after(row.len()) {
            return Vec::new();
        }
        if fits(&lowering.facts, terms, row) {
            lits.extend(terms.iter().zip(row).map(|(&term, &value)| lowering.equals(term, value)));
        }
    }
    lits
}
