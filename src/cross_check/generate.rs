//! Writes a random program by filling the holes of templates.

use std::fmt;

use super::givens::{DECLARATIONS, Givens};
use super::templates::{COMMON, DEFINITIONS, Form, WORLDS, World};
use crate::engine::Random;

const MOST_DEPTH: usize = 3;
/// The sorts that can nest without end.
const RECURSIVE: [&str; 7] =
    ["<line>", "<cond>", "<global>", "<int>", "<ints>", "<conds>", "<value>"];

pub struct RandomProgram {
    /// All but the givens. It prints whether its rules hold.
    body: String,
    pub givens: Givens,
}

impl RandomProgram {
    pub fn new(random: &mut Random) -> RandomProgram {
        let world = &WORLDS[random.below(WORLDS.len())];
        let declarations = world.declarations[random.below(world.declarations.len())];
        let (line_count, clued_count) =
            [(1, 0), (1, 0), (2, 0), (3, 0), (0, 1), (1, 1), (0, 2)][random.below(7)];
        let objectives = ["\nmaximize <int>", "\nminimize <int>"];
        let objective = objectives.get(random.below(12)).copied().unwrap_or_default();
        let mut expand = |template: &str| {
            let depth = 1 + random.below(MOST_DEPTH);
            fill(template, world, depth, random)
        };
        let lines: Vec<_> = (0..line_count).map(|_| expand("<line>")).collect();
        let clued: Vec<_> = (0..clued_count).map(|_| expand("<clued>")).collect();
        let (declarations, objective) = (expand(declarations), expand(objective));

        let unlabelled = (line_count > 0).then(|| format!("rule {{\n{}\n}}\n", lines.join("\n")));
        let labelled = clued.iter().map(|rule| format!("rule \"A clue holds\" {rule}\n"));
        let rules: String = unlabelled.into_iter().chain(labelled).collect();
        // `output` cannot search for an `aux`.
        let known = [lines, clued].concat().join("\n").replace("is_even(", "is_known_even(");
        let body = format!(
            "{declarations}{objective}\n{rules}def known() {{\n{known}\n}}\noutput {{ print known() }}{DEFINITIONS}"
        );
        RandomProgram { body, givens: Givens::random(random) }
    }

    /// The rules, which read their givens from the input.
    pub fn text(&self) -> String {
        format!("{DECLARATIONS}\n{}", self.body)
    }

    /// The same puzzle with no givens.
    pub fn with_constants(&self) -> String {
        format!("{}\n{}", self.givens.constants, self.body)
    }
}

impl fmt::Display for RandomProgram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Givens { input, settings, .. } = &self.givens;
        write!(f, "{}--- input, with {settings:?}\n{input}", self.text())
    }
}

/// Replaces each hole, such as `<int>`, by a form of that sort. Half are the world's own.
fn fill(template: &str, world: &World, depth: usize, random: &mut Random) -> String {
    let Some((before, sort, after)) = first_hole(template) else { return template.into() };
    let of_sort = |forms: &'static [Form], may_nest: bool| -> Vec<&str> {
        let fits = |form: &&Form| {
            form.0 == sort && (may_nest || !RECURSIVE.iter().any(|hole| form.1.contains(hole)))
        };
        forms.iter().filter(fits).map(|form| form.1).collect()
    };
    let mut pools = [world.forms, COMMON];
    pools.rotate_left(random.below(2));
    let candidates = [depth > 0, true]
        .into_iter()
        .flat_map(|may_nest| pools.map(|forms| of_sort(forms, may_nest)));
    let forms = candidates
        .into_iter()
        .find(|forms| !forms.is_empty())
        .unwrap_or_else(|| panic!("no form for <{sort}>"));
    let inner_depth = depth.saturating_sub(usize::from(!["line", "clued"].contains(&sort)));
    let filled = fill(forms[random.below(forms.len())], world, inner_depth, random);
    format!("{before}{filled}{}", fill(after, world, depth, random))
}

fn first_hole(template: &str) -> Option<(&str, &str, &str)> {
    template.match_indices('<').find_map(|(start, _)| {
        let (sort, after) = template[start + 1..].split_once('>')?;
        sort.chars().all(|letter| letter.is_ascii_lowercase()).then_some((
            &template[..start],
            sort,
            after,
        ))
    })
}
