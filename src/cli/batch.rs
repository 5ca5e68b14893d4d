//! Many instances, answered in order, on one thread or several.

use std::io;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use puz::Puzzle;

use super::arguments::Format;
use super::interrupt;
use super::reply::Sink;
use super::runner::Runner;
use super::status::{Outcome, Status};

/// How far threads may run ahead of the instance that is being printed, which bounds memory.
const INSTANCES_AHEAD: usize = 1024;
const PIECES_AHEAD: usize = 16;
/// As much as a main thread usually has.
const STACK_SIZE: usize = 8 << 20;

/// An instance with its number, from 1.
type Numbered = (u64, Result<Puzzle, puz::Error>);

pub fn run(
    runner: &Runner,
    batch: impl Iterator<Item = Result<Puzzle, puz::Error>> + Send,
    sink: &mut dyn Sink,
) -> Outcome {
    let (part, parts) = runner.job.shard.unwrap_or((1, 1));
    let is_mine = |(number, _): &Numbered| (number - 1) % u64::from(parts) == u64::from(part - 1);
    let mut instances = (1..).zip(batch).filter(is_mine);
    let mut instances =
        std::iter::from_fn(|| if interrupt::should_stop() { None } else { instances.next() });
    let mut worst = Status::Yes;
    if runner.job.thread_count() > 1 {
        worst = share_out(runner, &mut instances, sink)?;
    } else {
        while let Some(instance) = wait(runner, || instances.next()) {
            worst = worst.max(answer(runner, instance, sink)?);
        }
    }
    if interrupt::is_raised() {
        sink.remark("Interrupted: any later instances were not answered.\n".into());
        return Ok(Status::Interrupted);
    }
    Ok(worst)
}

/// Ctrl-C ends a wait for standard input at once, unless that would leave a file half written.
fn wait<T>(runner: &Runner, next: impl FnOnce() -> T) -> T {
    let may_block = runner.job.input.as_deref() == Some(Path::new("-"));
    if may_block && runner.job.output.is_none() { interrupt::idle(next) } else { next() }
}

fn answer(runner: &Runner, (number, puzzle): Numbered, sink: &mut dyn Sink) -> Outcome {
    if runner.job.format() == Format::Pretty {
        let gap = if number > 1 { "\n" } else { "" };
        sink.result(format!("{gap}Instance {number}\n").into_bytes())?;
    }
    let outcome = runner.answer(puzzle, Instant::now(), sink);
    runner.meter.finished_instance();
    outcome
}

enum Piece {
    Result(Vec<u8>),
    Remark(String),
    End(Status),
}

/// Each thread takes the next instance and, in the same step, a place in the queue for printing.
fn share_out(
    runner: &Runner,
    instances: &mut (dyn Iterator<Item = Numbered> + Send),
    sink: &mut dyn Sink,
) -> Outcome {
    let instances = &Mutex::new(instances);
    thread::scope(|scope| {
        let (queue, replies) = mpsc::sync_channel(INSTANCES_AHEAD);
        for _ in 0..runner.job.thread_count() {
            let queue = queue.clone();
            let take = move || {
                let mut instances = instances.lock().ok()?;
                let (instance, (pieces, reply)) =
                    (instances.next()?, mpsc::sync_channel(PIECES_AHEAD));
                queue.send(reply).ok().map(|()| (instance, pieces))
            };
            thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                while let Some((instance, mut pieces)) = take() {
                    let Ok(status) = answer(runner, instance, &mut pieces) else { break };
                    let _ = pieces.send(Piece::End(status));
                }
            })?;
        }
        drop(queue);
        // If nothing more can be written, the threads need not finish their searches.
        print_in_order(runner, replies, sink).inspect_err(|_| interrupt::abandon())
    })
}

fn print_in_order(
    runner: &Runner,
    replies: Receiver<Receiver<Piece>>,
    sink: &mut dyn Sink,
) -> Outcome {
    let mut worst = Status::Yes;
    for piece in std::iter::from_fn(|| wait(runner, || replies.recv().ok())).flatten() {
        match piece {
            Piece::Result(bytes) => sink.result(bytes)?,
            Piece::Remark(text) => sink.remark(text),
            Piece::End(status) => worst = worst.max(status),
        }
    }
    Ok(worst)
}

impl Sink for SyncSender<Piece> {
    fn result(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        self.send(Piece::Result(bytes)).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn remark(&mut self, text: String) {
        let _ = self.send(Piece::Remark(text));
    }
}
