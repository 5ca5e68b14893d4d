//! Writes a random program by filling the holes of templates.

use super::templates::{COMMON, DEFINITIONS, Form, WORLDS, World};
use crate::engine::Random;

const MOST_DEPTH: usize = 3;
/// The sorts that can nest without end.
const RECURSIVE: [&str; 7] =
    ["<line>", "<cond>", "<global>", "<int>", "<ints>", "<conds>", "<value>"];

pub fn program(random: &mut Random) -> String {
    let world = &WORLDS[random.below(WORLDS.len())];
    let declarations = world.declarations[random.below(world.declarations.len())];
    let line_count = 1 + random.below(3);
    let objective =
        ["\nmaximize <int>", "\nminimize <int>"].get(random.below(12)).copied().unwrap_or_default();
    let mut expand = |template: &str| {
        let depth = 1 + random.below(MOST_DEPTH);
        fill(template, world, depth, random)
    };
    let lines: Vec<_> = (0..line_count).map(|_| expand("<line>")).collect();
    let (declarations, objective, lines) =
        (expand(declarations), expand(objective), lines.join("\n"));
    format!(
        "{declarations}{objective}\nrule {{\n{lines}\n}}\ndef known() {{\n{lines}\n}}\noutput {{ print known() }}\n{DEFINITIONS}"
    )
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
    let inner_depth = depth.saturating_sub(usize::from(sort != "line"));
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
