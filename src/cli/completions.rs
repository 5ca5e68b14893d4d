//! Completion in a shell. The shell's script calls back as `puz -- WORDS…`, with its name in a
//! variable, so that every shell gets the same answers.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path};

use clap::{Args, Command, CommandFactory};
use clap_complete::engine::{PathCompleter, ValueCompleter};
use clap_complete::env::Shells;
use clap_complete::{CompletionCandidate, Shell};
use puz::{Rules, Word};

use super::arguments::{self, Arguments, Solve};
use super::format;
use super::status::Outcome;

const VARIABLE: &str = "PUZ_COMPLETE";

pub fn script(shell: Shell) -> Outcome<String> {
    // A bare name is looked up afresh each time, so the script survives a move of the program.
    let mut program = env::args_os().next().unwrap_or("puz".into());
    if Path::new(&program).components().count() > 1 {
        program = path::absolute(program)?.into();
    }
    let mut script = Vec::new();
    if let Some(shell) = Shells::builtins().completer(&shell.to_string()) {
        shell.write_registration(
            VARIABLE,
            "puz",
            "puz",
            &program.to_string_lossy(),
            &mut script,
        )?;
    }
    let script = String::from_utf8_lossy(&script);
    Ok(match shell {
        // So that Bash quotes a name with a space in it, and can go on from one.
        Shell::Bash => script.replace("-o bashdefault", "-o bashdefault -o default -o filenames"),
        // As a file on `fpath`, it is run for the first completion, and must do that one too.
        // `Q` takes the quotes off a name with a space in it.
        Shell::Zsh => {
            let script = script.replace("${words[@]}", "${(@Q)words}");
            format!(
                "{script}if [[ $funcstack[1] == _puz ]]; then _clap_dynamic_completer_puz; fi\n"
            )
        }
        _ => script.into(),
    })
}

/// The completions, if the program was called by a shell's script.
pub fn answer(words: &[OsString]) -> Option<String> {
    let [_, escape, line @ ..] = words else { return None };
    let shell = (escape == "--").then(|| env::var(VARIABLE).ok())??;
    let mut line = line.to_vec();
    // Bash makes three words of `n=8`. Saying the option again keeps the others in their places.
    for position in 1..line.len().saturating_sub(1) {
        if line[position] == "=" {
            let option = line[..position].iter().rfind(|word| arguments::is_option(word));
            line[position] = option.unwrap_or(&line[position]).clone();
        }
    }
    let (mut command, mut text) = (command_for(&line), Vec::new());
    command.build();
    let (shells, folder) = (Shells::builtins(), env::current_dir().ok());
    let _ =
        shells.completer(&shell)?.write_complete(&mut command, line, folder.as_deref(), &mut text);
    Some(String::from_utf8_lossy(&text).into())
}

/// `solve` may be left out, so its options and operands are also the program's own.
fn command_for(line: &[OsString]) -> Command {
    let has_rules = arguments::first_operand(line)
        .is_some_and(|first| first + 1 < line.len() && !arguments::is_command(&line[first]));
    Solve::augment_args(if has_rules { Command::new("puz") } else { Arguments::command() })
}

pub fn rules(start: &OsStr) -> Vec<CompletionCandidate> {
    rules_or(start, Vec::new())
}

pub fn topics(start: &OsStr) -> Vec<CompletionCandidate> {
    rules_or(start, Word::all().into_iter().map(|word| word.name).collect())
}

/// The genres, the other names and the rules files that start so.
fn rules_or(start: &OsStr, others: Vec<String>) -> Vec<CompletionCandidate> {
    let names = Rules::genres().map(String::from).chain(others);
    let names = names.filter(|name| name.as_bytes().starts_with(start.as_encoded_bytes()));
    let files = PathCompleter::any().filter(|path| format::ending(path) == "puz").complete(start);
    names.map(CompletionCandidate::new).chain(files).collect()
}
