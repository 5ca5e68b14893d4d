//! Random programs over the whole vocabulary, with givens that are read from text.
//!
//! - Their solutions must be those of brute force through the checker, under techniques drawn at
//!   random, and through the public API as it ships.
//! - Their rules must say of known values what the model says of unknowns.
//! - They must make the same model with their givens written in as constants.
//!
//! `PUZ_PROGRAMS` and `PUZ_SEED` set how many are run, and the first seed.

mod generate;
mod givens;
mod regressions;
mod skips;
mod templates;

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::compile::{Options, Program, reference};
use crate::diagnostic::Source;
use crate::engine::Random;
use crate::flatzinc::without_natives;
use crate::formats::schema::Readable;
use crate::formats::{Override, Reader};
use crate::model::{Model, Node};
use crate::solve::testing::{check_in_parts, check_model};
use crate::solve::{Control, Techniques, count};
use crate::value::Given;
use crate::{Input, Rules, Terminal};
use generate::RandomProgram;
use skips::{Skip, Tally};

const DEFAULT_PROGRAMS: u64 = 600;
/// Brute force is spared a model with more assignments, or more nodes, than this.
const MOST_ASSIGNMENTS: u64 = 6000;
const MOST_NODES: usize = 20_000;
/// One program in so many is also run on threads and in shards.
const DIVIDED_EVERY: u64 = 8;
/// One in so many is also counted as it is written in FlatZinc.
const SPELT_OUT_EVERY: u64 = 3;
/// How many values of the unknowns are printed, and how many solutions.
const SAMPLES: usize = 12;
const SOLUTIONS_PRINTED: usize = 3;
/// A program usually takes some milliseconds.
const HANG: Duration = Duration::from_secs(120);

#[test]
fn random_programs_agree_with_brute_force() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (first, total) = (setting("PUZ_SEED", 0), setting("PUZ_PROGRAMS", DEFAULT_PROGRAMS));
    let (mut tally, mut failed) = (Tally::default(), Vec::new());
    let watchdog = watchdog();
    for seed in first..first + total {
        let mut random = Random::new(seed);
        let (program, techniques) =
            (RandomProgram::new(&mut random), Techniques::random(&mut random));
        watchdog.send(format!("seed {seed} hangs:\n{program}{techniques:?}")).unwrap();
        tally.programs += 1;
        let check = || check(&program, techniques, seed, &mut random, &mut tally);
        match catch_unwind(AssertUnwindSafe(check)) {
            Ok(Ok(())) => {}
            Ok(Err(skip)) => tally.skip(skip),
            Err(_) => {
                println!("seed {seed} fails:\n{program}{techniques:?}");
                failed.push(seed);
            }
        }
    }
    println!("{tally:?}");
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    tally.check(DEFAULT_PROGRAMS);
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
fn the_programs_use_every_word_that_takes_unknowns() {
    let worlds = templates::WORLDS.iter().flat_map(|world| {
        world.declarations.iter().copied().chain(world.forms.iter().map(|form| form.1))
    });
    let texts: Vec<_> = worlds.chain(templates::COMMON.iter().map(|form| form.1)).collect();
    let is_used = |name: &str| texts.iter().any(|text| text.contains(&format!("{name}(")));
    let functions = reference().into_iter().filter(|word| {
        word.signature.contains('(') && !templates::UNUSED_TOPICS.contains(&word.topic.as_str())
    });
    let unused: Vec<_> = functions
        .map(|word| word.name)
        .filter(|name| !is_used(name) && !templates::KNOWN_ONLY.contains(&name.as_str()))
        .collect();
    assert!(unused.is_empty(), "add a form for each of {unused:?} to templates.rs");
}

fn check(
    random_program: &RandomProgram,
    techniques: Techniques,
    seed: u64,
    random: &mut Random,
    tally: &mut Tally,
) -> Result<(), Skip> {
    let program = load(&random_program.text());
    let givens::Givens { input, settings, .. } = &random_program.givens;
    let overrides: Vec<_> =
        settings.iter().map(|(name, value)| Override::text(name, value)).collect();
    let reader = Reader::new(&program, &overrides).unwrap();
    let givens = reader.read(&Source::new("input", input)).unwrap().givens;
    let names_instances = seed.is_multiple_of(2);
    let model = compile(&program, &givens, names_instances)?;
    let sizes = choices(&model).into_iter().map(|values| values.len() as u64);
    let assignments = sizes.fold(1, u64::saturating_mul);
    if assignments > MOST_ASSIGNMENTS || model.nodes.len() > MOST_NODES {
        return Err(Skip::TooLargeForBruteForce);
    }
    let solutions = check_model(&model, techniques) as u64;
    if seed.is_multiple_of(DIVIDED_EVERY) {
        check_in_parts(&model, techniques);
    }
    if seed.is_multiple_of(SPELT_OUT_EVERY) {
        let plain = Arc::new(without_natives(&model, &Default::default()).unwrap());
        let spelt_out = count(plain, Control { techniques, ..Control::default() }, None).unwrap();
        assert_eq!(spelt_out.solutions, solutions, "with the natives spelt out");
    }
    if !names_instances {
        let plain = compile(&load(&random_program.with_constants()), &[], false).unwrap();
        let parts = |model: &Model| format!("{:?} {:?}", model.nodes, model.constraints);
        assert!(parts(&plain) == parts(&model), "constants for the givens make another model");
    }
    let model = compile(&program, &givens, true).unwrap();
    let rules_out_some = check_known_values(&program, &givens, &model, random, tally);
    tally.telling += u64::from(rules_out_some && solutions > 0);
    check_as_shipped(random_program, solutions, tally);
    Ok(())
}

fn load(text: &str) -> Readable {
    Program::load(Source::new("random", text), &|_, _| unreachable!())
        .and_then(Readable::new)
        .unwrap()
}

fn compile(program: &Program, givens: &[Given], names_instances: bool) -> Result<Model, Skip> {
    let compiled = program.compile(givens, Options { names_instances, should_stop: &|_| false });
    compiled.map(|(model, _)| model).map_err(|error| Skip::of_compiling(&error))
}

/// Counts, prints and draws as a user does.
fn check_as_shipped(program: &RandomProgram, solutions: u64, tally: &mut Tally) {
    let input = Input::from_reader("input", program.givens.input.as_bytes()).unwrap();
    let settings = program.givens.settings.iter();
    let input = settings.fold(input, |input, (name, value)| input.set_text(name, value));
    let puzzle = Rules::from_text(&program.text()).unwrap().puzzle(&input).unwrap();
    assert_eq!(puzzle.count().unwrap(), solutions, "as it ships");
    for solution in puzzle.solutions().take(SOLUTIONS_PRINTED) {
        let solution = solution.unwrap();
        tally.printed += 1;
        match solution.to_plain() {
            Ok(printed) => {
                assert_eq!(printed, "true\n", "with the solution {}", solution.to_json());
                solution.picture().unwrap().to_text(Terminal::new());
            }
            Err(error) => tally.skip(Skip::of_printing(&error.to_string())),
        }
    }
}

/// The program prints whether its rules hold, which it works out from known values alone. The
/// result is whether they ever fail.
fn check_known_values(
    program: &Program,
    givens: &[Given],
    model: &Model,
    random: &mut Random,
    tally: &mut Tally,
) -> bool {
    let (choices, mut printer) = (choices(model), program.printer(givens, &|_| false));
    let sample = |_| {
        let mut values = choices.iter().map(|values| values[random.below(values.len())]);
        model.evaluate(|_| values.next().unwrap()).unwrap()
    };
    let well_typed = (0..20 * SAMPLES)
        .map(sample)
        .filter(|values| model.broken(values).all(|broken| broken.instance.is_some()));
    // A helper within a rule may have a poor value, and then the rule fails where it could hold.
    let has_helpers = model.nodes.iter().any(|node| matches!(node, Node::Helped(_)));
    let mut ever_fails = false;
    for values in well_typed.take(SAMPLES) {
        let known: Vec<_> =
            model.unknowns.iter().map(|unknown| unknown.value.resolve(&values)).collect();
        let holds = model.broken(&values).next().is_none();
        ever_fails |= !holds;
        tally.printed += 1;
        match printer.solved(&known, None) {
            Ok(_) if has_helpers && !holds => {}
            Ok(printed) => {
                let shown: Vec<_> = known.iter().map(ToString::to_string).collect();
                assert_eq!(printed, format!("{holds}\n"), "with {shown:?}");
            }
            Err(error) => tally.skip(Skip::of_printing(&error.message)),
        }
    }
    ever_fails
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
