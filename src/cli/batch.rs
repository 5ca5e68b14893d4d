//! Many instances, answered in order, on one thread or several.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::format::Format;
use super::reply::{Reply, Sink};
use super::runner::{Case, Runner};
use super::signals;
use super::status::{Failure, Outcome, Status};
use super::watchdog::GRACE;

/// How far threads may run ahead of the instance that is being printed, which bounds memory.
const INSTANCES_AHEAD: usize = 1024;
const PIECES_AHEAD: usize = 16;
/// The printer lets quick instances pile up for so long. To wake it for each would slow their threads.
const NAP: Duration = Duration::from_millis(4);
/// As much as a main thread usually has.
const STACK_SIZE: usize = 8 << 20;

/// An instance with its number, from 1.
type Numbered = (u64, Case);

pub fn run(
    runner: &Runner,
    batch: impl Iterator<Item = Case> + Send,
    sink: &mut dyn Sink,
) -> Outcome<()> {
    let (part, parts) = runner.job.shard.unwrap_or((1, 1));
    let is_mine = |(number, _): &Numbered| (number - 1) % u64::from(parts) == u64::from(part - 1);
    let mut instances = (1..).zip(batch).take_while(|_| !signals::should_stop()).filter(is_mine);
    let mut instances =
        std::iter::from_fn(|| if signals::should_stop() { None } else { instances.next() });
    if runner.job.thread_count() > 1 || runner.job.time_limit.is_some() {
        runner.watchdog.start();
        return share_out(runner, &mut instances, sink);
    }
    while let Some(instance) = runner.watchdog.idle(|| instances.next()) {
        answer(runner, instance, Instant::now(), sink)?;
    }
    Ok(())
}

fn answer(
    runner: &Runner,
    (number, case): Numbered,
    started: Instant,
    sink: &mut dyn Sink,
) -> Outcome<()> {
    let heading = match runner.job.format() {
        Format::Pretty => format!("{}Instance {number}\n", if number > 1 { "\n" } else { "" }),
        _ => String::new(),
    };
    sink.reply(Reply::filler(heading, Status::Yes))?;
    let outcome = runner.answer(case, started, sink);
    runner.watchdog.output.meter.finished_instance();
    outcome
}

enum Piece {
    Reply(Box<Reply>),
    Remark(String),
}

/// An instance's place in the queue for printing.
struct Turn {
    started: Instant,
    pieces: Receiver<Piece>,
}

/// Each thread takes the next instance and, in the same step, a place in the queue for printing.
/// One that overruns its time limit is left behind, and another takes over.
fn share_out(
    runner: &Runner,
    instances: &mut (dyn Iterator<Item = Numbered> + Send),
    sink: &mut dyn Sink,
) -> Outcome<()> {
    let (queue, turns) = mpsc::sync_channel(INSTANCES_AHEAD);
    let instances = Mutex::new(instances);
    let take = || {
        let mut instances = instances.lock().ok()?;
        let (instance, started) = (instances.next(), Instant::now());
        let (sender, pieces) = mpsc::sync_channel(PIECES_AHEAD);
        queue.send(instance.is_some().then_some(Turn { started, pieces })).ok()?;
        Some((instance?, started, sender))
    };
    let work = || {
        let _ending = EndOnPanic(&queue);
        while let Some((instance, started, mut sender)) = take()
            && answer(runner, instance, started, &mut sender).is_ok()
        {}
    };
    thread::scope(|scope| {
        let hire = || thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work);
        let print_all = || {
            (0..runner.job.thread_count()).try_for_each(|_| hire().map(drop))?;
            let (mut has_stragglers, mut was_brief) = (false, false);
            for turn in turns.into_iter().map_while(|turn| turn) {
                if was_brief && turn.started.elapsed() < NAP / 2 {
                    thread::sleep(NAP);
                }
                let pieces = print(runner, turn, sink)?;
                // After a long answer a nap might hold up the next one.
                was_brief = pieces.is_some_and(|pieces| pieces < PIECES_AHEAD);
                if pieces.is_none() {
                    has_stragglers = true;
                    hire()?;
                }
            }
            if has_stragglers && !runner.job.watch {
                runner.watchdog.end(signals::received().unwrap_or(Status::Yes));
            }
            Ok(())
        };
        // If nothing more can be written, the threads need not finish their searches.
        print_all().inspect_err(|_| signals::abandon())
    })
}

/// Passes on what is said about an instance. Gives in how many pieces, or `None` if its thread
/// overran the time limit.
fn print(runner: &Runner, turn: Turn, sink: &mut dyn Sink) -> Outcome<Option<usize>> {
    let left = |limit: Duration| limit.saturating_sub(turn.started.elapsed()) + GRACE;
    let mut pieces = 0;
    loop {
        match turn.pieces.recv_timeout(runner.job.time_limit.map_or(Duration::MAX, left)) {
            Ok(Piece::Reply(reply)) => sink.reply(*reply)?,
            Ok(Piece::Remark(text)) => sink.remark(text),
            Err(RecvTimeoutError::Disconnected) => return Ok(Some(pieces)),
            Err(RecvTimeoutError::Timeout) => {
                let output = &runner.watchdog.output;
                return output.give_up(&mut output.lock()).map(|()| None);
            }
        }
        pieces += 1;
    }
}

/// Ends the queue, which would otherwise wait for a thread that is gone.
struct EndOnPanic<'a>(&'a SyncSender<Option<Turn>>);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            let _ = self.0.send(None);
        }
    }
}

impl Sink for SyncSender<Piece> {
    fn reply(&mut self, reply: Reply) -> Outcome<()> {
        self.send(Piece::Reply(Box::new(reply))).map_err(|_| Failure::Closed(Status::Yes))
    }

    fn remark(&mut self, text: String) {
        let _ = self.send(Piece::Remark(text));
    }
}
