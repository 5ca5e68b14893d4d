//! Random programs over the whole vocabulary, checked in two ways. Their solutions must be those
//! of brute force through the checker, and their rules must say of known values what the model
//! says of unknowns.
//!
//! `PUZ_PROGRAMS` and `PUZ_SEED` set how many are run, and the first seed.

mod generate;
mod templates;

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::compile::{Options, Program, reference};
use crate::diagnostic::{Kind, Source};
use crate::engine::Random;
use crate::lower::flatzinc::without_natives;
use crate::model::{Model, Node};
use crate::solve::testing::{check_in_parts, check_model};
use crate::solve::{Control, Techniques, count};

const DEFAULT_PROGRAMS: u64 = 600;
/// Brute force is spared a model with more assignments, or more nodes, than this.
const MOST_ASSIGNMENTS: u64 = 6000;
const MOST_NODES: usize = 20_000;
/// One program in so many is also run on threads and in shards.
const DIVIDED_EVERY: u64 = 8;
/// One in so many is also counted as it is written in FlatZinc.
const SPELT_OUT_EVERY: u64 = 3;
const SAMPLES: usize = 12;
/// A program usually takes some milliseconds.
const HANG: Duration = Duration::from_secs(120);

#[test]
fn random_programs_agree_with_brute_force() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (first, total) = (setting("PUZ_SEED", 0), setting("PUZ_PROGRAMS", DEFAULT_PROGRAMS));
    let (mut checked, mut failed) = (0, Vec::new());
    let watchdog = watchdog();
    for seed in first..first + total {
        let mut random = Random::new(seed);
        let text = generate::program(&mut random);
        watchdog.send(format!("seed {seed} hangs:\n{text}")).unwrap();
        match catch_unwind(AssertUnwindSafe(|| check(&text, seed, &mut random))) {
            Ok(was_checked) => checked += u64::from(was_checked),
            Err(_) => {
                println!("seed {seed} fails:\n{text}");
                failed.push(seed);
            }
        }
    }
    println!("{checked} of {total} programs were well formed and checked");
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    assert!(2 * checked >= total, "only {checked} of {total} programs were checked");
}

/// Ends the process with its last message if the next is long in coming.
fn watchdog() -> Sender<String> {
    let (sender, messages) = channel();
    std::thread::spawn(move || {
        let mut last = String::new();
        loop {
            match messages.recv_timeout(HANG) {
                Ok(message) => last = message,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => break,
            }
        }
        // `eprintln!` would be captured, and lost with the process.
        let _ = writeln!(std::io::stderr(), "{last}");
        std::process::exit(1);
    });
    sender
}

#[test]
fn a_proof_that_needs_many_order_literals_ends() {
    let text = "find x: -300..300
        find y: 2..2
        rule { distinct_sum(visible([x, y]), sum(visible([x, y]))) }
        rule { all_different((if x < y then x else \"x\"), (if x >= 17 then 1 else \"x\"), x) }";
    let program = Program::load(Source::new("wide", text), &|_, _| unreachable!()).unwrap();
    let options = Options { names_instances: false, should_stop: &|_| false };
    let model = program.compile(&[], options).unwrap().0;
    let spelt_out = Arc::new(without_natives(&model, &Default::default()).unwrap());
    assert_eq!(check_model(&model, Techniques::eager()), 284);
    let control = Control { techniques: Techniques::eager(), ..Control::default() };
    assert_eq!(count(spelt_out, control, None).unwrap().solutions, 284);
}

#[test]
fn the_programs_use_every_word_that_takes_unknowns() {
    let worlds = templates::WORLDS.iter().flat_map(|world| {
        world.declarations.iter().copied().chain(world.forms.iter().map(|form| form.1))
    });
    let texts: Vec<_> = worlds.chain(templates::COMMON.iter().map(|form| form.1)).collect();
    let is_used = |name: &str| texts.iter().any(|text| text.contains(&format!("{name}(")));
    let functions = reference().into_iter().filter(|word| {
        word.signature.contains('(')
            && !["Drawing", "Statements", "Sudoku and its variants"].contains(&word.topic.as_str())
    });
    let unused: Vec<_> = functions
        .map(|word| word.name)
        .filter(|name| !is_used(name) && !templates::KNOWN_ONLY.contains(name))
        .collect();
    assert!(unused.is_empty(), "add a form for each of {unused:?} to templates.rs");
}

/// False if the program has an error that only its values show, or is too large for brute force.
fn check(text: &str, seed: u64, random: &mut Random) -> bool {
    let program = Program::load(Source::new("random", text), &|_, _| unreachable!()).unwrap();
    let compile = |names_instances| {
        program.compile(&[], Options { names_instances, should_stop: &|_| false })
    };
    let model = match compile(seed.is_multiple_of(2)) {
        Ok((model, _)) => model,
        Err(error) => {
            assert!(matches!(error.kind, Kind::Rules | Kind::Limit), "{error:?}");
            return false;
        }
    };
    if choices(&model)
        .iter()
        .fold(1, |total: u64, values| total.saturating_mul(values.len() as u64))
        > MOST_ASSIGNMENTS
        || model.nodes.len() > MOST_NODES
    {
        return false;
    }
    let techniques = Techniques::random(random);
    let solutions = check_model(&model, techniques);
    if seed.is_multiple_of(DIVIDED_EVERY) {
        check_in_parts(&model, techniques);
    }
    if seed.is_multiple_of(SPELT_OUT_EVERY) {
        let plain = Arc::new(without_natives(&model, &Default::default()).unwrap());
        let spelt_out = count(plain, Control::default(), None).unwrap().solutions;
        assert_eq!(spelt_out, solutions as u64, "with the natives spelt out");
    }
    check_known_values(&program, &compile(true).unwrap().0, random);
    true
}

/// The program prints whether its rules hold, which it works out from known values alone.
fn check_known_values(program: &Program, model: &Model, random: &mut Random) {
    let (choices, mut printer) = (choices(model), program.printer(&[], &|_| false));
    let sample = |_| {
        let mut values = choices.iter().map(|values| values[random.below(values.len())]);
        model.evaluate(|_| values.next().unwrap()).unwrap()
    };
    let well_typed = (0..20 * SAMPLES)
        .map(sample)
        .filter(|values| model.broken(values).all(|broken| broken.instance.is_some()));
    for values in well_typed.take(SAMPLES) {
        let known: Vec<_> =
            model.unknowns.iter().map(|unknown| unknown.value.resolve(&values)).collect();
        // What is undefined for known values is an error, and says nothing.
        if let Ok(printed) = printer.solved(&known, None) {
            let shown: Vec<_> = known.iter().map(ToString::to_string).collect();
            assert_eq!(
                printed.trim() == "true",
                model.broken(&values).next().is_none(),
                "with {shown:?}"
            );
        }
    }
}

/// The values of each unknown.
fn choices(model: &Model) -> Vec<Vec<i64>> {
    let values = |node: &Node| match node {
        Node::UnknownBool(_) => Some(vec![0, 1]),
        Node::UnknownInt(_, domain) => Some(domain.values().collect()),
        _ => None,
    };
    model.nodes.iter().filter_map(values).collect()
}
