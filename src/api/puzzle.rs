//! One instance of some rules, and the effort that may be spent on it.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::limits::IS_WASM;
use super::{Error, Limits, Notice, Picture, Progress, Rules, Statistics, Value, background};
use crate::compile::{Footprint, Options, Printer};
use crate::diagnostic::Diagnostic;
use crate::flatzinc::{Failure, flatzinc};
use crate::formats;
use crate::model::Model;
pub(super) use crate::render::blanks;
use crate::render::{self, Scene};
use crate::solve::{self, Control, Shard, Stop};
use crate::value::{self, Given};

/// A step on more items than this may take a noticeable time.
const HUGE_COLLECTION: usize = 1 << 18;
/// How long `output` and `draw` may run whatever the stop signal says.
const PRINTING_GRACE: Duration = Duration::from_millis(250);

/// Rules with their givens, ready for questions. A clone is cheap, and can go to another thread.
///
/// The rules are applied to the givens when the first question is asked, so that limits hold for
/// that work too. Any question may therefore fail with an error in the rules or the input.
///
/// ```
/// use std::time::Duration;
///
/// let rules = puz::Rules::from_text("find bits[60]: bool\nrule { count(bits) > 9 }")?;
/// let puzzle = rules.puzzle(&puz::Input::new())?.with_time_limit(Duration::from_millis(20));
/// assert_eq!(puzzle.count().unwrap_err().kind(), puz::ErrorKind::Stopped);
/// # Ok::<(), puz::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle {
    pub(super) instance: Arc<Instance>,
    pub(super) threads: usize,
    pub(super) wanted: super::setting::Wanted,
    /// A part, counted from 1, of so many.
    pub(super) shard: Option<(u32, u32)>,
    progress: Option<Arc<dyn Fn(solve::Progress) + Send + Sync>>,
}

/// What a puzzle shares with its solutions. All but the limits are shared with its clones too.
#[derive(Clone)]
pub(super) struct Instance {
    pub rules: Rules,
    pub givens: Arc<[Given]>,
    pub notes: Arc<[Diagnostic]>,
    /// An entry that an editor has yet to fill in.
    pub gap: Option<String>,
    pub variant: Option<String>,
    /// Its number in a batch, from 1.
    pub case: i64,
    compiled: Arc<OnceLock<Compiled>>,
    statistics: Arc<Mutex<Statistics>>,
    limits: Limits,
    stop: Stop,
}

pub(super) struct Compiled {
    pub model: Arc<Model>,
    bytes: usize,
    warnings: Vec<Diagnostic>,
}

impl Puzzle {
    /// The bytes that a question may use unless [`Puzzle::with_memory_limit`] says otherwise.
    pub const DEFAULT_MEMORY_LIMIT: usize = if IS_WASM { 1 << 30 } else { 2 << 30 };

    pub(super) fn new(
        rules: Rules,
        formats::Instance { givens, notes, variant }: formats::Instance,
    ) -> Self {
        let (compiled, statistics, stop) = Default::default();
        let limits = rules.limits;
        let (givens, notes) = (givens.into(), notes.into());
        let instance = Arc::new(Instance {
            rules,
            givens,
            notes,
            gap: None,
            variant,
            case: 1,
            compiled,
            statistics,
            limits,
            stop,
        });
        Self { instance, threads: 1, wanted: Default::default(), shard: None, progress: None }
            .with_threads(limits.threads)
    }

    /// Another instance of the same rules, with the same effort.
    pub(super) fn with_givens(&self, givens: Vec<Given>) -> Puzzle {
        let (notes, compiled, statistics) = Default::default();
        let instance = Instance {
            givens: givens.into(),
            notes,
            gap: None,
            compiled,
            statistics,
            ..Instance::clone(&self.instance)
        };
        Puzzle { instance: Arc::new(instance), ..self.clone() }
    }

    pub(super) fn with_case(mut self, case: i64) -> Puzzle {
        Arc::make_mut(&mut self.instance).case = case;
        self
    }

    fn with_stop(mut self, change: impl FnOnce(Stop) -> Stop) -> Puzzle {
        let stop = &mut Arc::make_mut(&mut self.instance).stop;
        *stop = change(std::mem::take(stop));
        self
    }

    /// The rules that it is an instance of.
    pub fn rules(&self) -> &Rules {
        &self.instance.rules
    }

    /// What each question may spend.
    pub fn limits(&self) -> Limits {
        Limits { threads: self.threads, ..self.instance.limits }
    }

    /// With these limits on time, memory and threads.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Puzzle {
        let own = &mut Arc::make_mut(&mut self.instance).limits;
        *own = Limits { call_depth: own.call_depth, ..limits };
        self.with_threads(limits.threads)
    }

    /// Stops each question after this long, and each run of an `output` or `draw` block.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Puzzle {
        let limits = Limits { time: Some(limit), ..self.limits() };
        self.with_limits(limits)
    }

    /// Stops any question at this moment. An `output` or `draw` block that is run afterwards gets a
    /// quarter of a second, so that what was found can still be shown.
    #[must_use]
    pub fn with_deadline(self, deadline: Instant) -> Puzzle {
        self.with_stop(|stop| stop.at(deadline))
    }

    /// Stops any question once the flag is true. Another thread or a signal handler may raise it.
    #[must_use]
    pub fn with_cancellation(self, flag: Arc<AtomicBool>) -> Puzzle {
        self.with_stop(|stop| stop.on(flag))
    }

    /// Stops any question once the callback returns true, which needs no other thread. It is polled
    /// thousands of times a second by each thread that works, so it must be quick. After that the
    /// puzzle stays stopped, until another callback replaces this one.
    #[must_use]
    pub fn with_stop_callback(self, callback: impl Fn() -> bool + Send + Sync + 'static) -> Puzzle {
        self.with_stop(|stop| stop.when(callback))
    }

    /// Lets each question use this many bytes, on all its threads together. Near the limit a search
    /// forgets what it has learnt, and starts fewer threads. Past it, the error is
    /// [`ErrorKind::TooLarge`](super::ErrorKind::TooLarge).
    #[must_use]
    pub fn with_memory_limit(self, bytes: usize) -> Puzzle {
        let limits = Limits { memory: bytes, ..self.limits() };
        self.with_limits(limits)
    }

    /// Searches on so many threads; 0 is one for each core. With the default, which is one, the
    /// same question always gets the same solutions in the same order.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Puzzle {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if threads == 0 { cores() } else { threads };
        Puzzle { threads: if IS_WASM { 1 } else { threads }, ..self }
    }

    /// Counts and enumerates only part `part`, from 1, of `parts`. The parts are disjoint, the
    /// same on every machine, and together make the whole. Other questions ignore it.
    #[must_use]
    pub fn with_shard(self, part: u32, parts: u32) -> Puzzle {
        Puzzle { shard: Some((part, parts)), ..self }
    }

    /// Calls back now and then during a search.
    #[must_use]
    pub fn with_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Puzzle {
        let forward =
            move |solve::Progress { solutions, best }| callback(Progress { solutions, best });
        Puzzle { progress: Some(Arc::new(forward)), ..self }
    }

    /// The value of the given with this name.
    pub fn given(&self, name: &str) -> Option<Value> {
        let given = self.instance.givens.iter().rfind(|given| given.name == name)?;
        Some(Value::of(&given.value))
    }

    /// How the input was read, where that is not obvious: a title was skipped, the example used.
    pub fn notes(&self) -> Vec<Notice> {
        self.instance.notes.iter().cloned().map(Notice).collect()
    }

    /// Likely mistakes that show only with these givens, such as a rule that always holds. There
    /// are none until a question has been asked.
    pub fn warnings(&self) -> Vec<Notice> {
        let warnings =
            self.instance.compiled.get().into_iter().flat_map(|compiled| &compiled.warnings);
        warnings.cloned().map(Notice).collect()
    }

    /// The sizes and times of the latest question.
    pub fn statistics(&self) -> Statistics {
        *self.instance.statistics.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The givens in the rules' input format.
    pub fn to_plain(&self) -> Result<String, Error> {
        self.instance.reader()?.write(&self.instance.givens).map_err(Error::new)
    }

    /// A JSON object, from the name of each given to its value.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    pub(super) fn json(&self) -> serde_json::Value {
        formats::givens_to_json(&self.instance.givens)
    }

    /// A puzz.link URL, if the rules say how to make one and these givens fit in it.
    pub fn to_link(&self) -> Result<String, Error> {
        self.instance
            .reader()?
            .write_link(&self.instance.givens, self.variant())
            .map_err(Error::new)
    }

    /// A `.non` file, if the rules are those of a nonogram and these givens fit in it.
    pub fn to_non(&self) -> Result<String, Error> {
        let Instance { rules, givens, .. } = &*self.instance;
        self.instance.reader()?.write_non(givens, rules.title()).map_err(Error::new)
    }

    /// The puzzle for Simon Tatham's collection, as `game:parameters:description`, if the rules say
    /// how to make a game ID and these givens fit in it.
    pub fn to_game_id(&self) -> Result<String, Error> {
        if self.variant().is_some() {
            return Err(Error::usage(
                "a game ID cannot hold the link's `v:`, which marks further rules",
            ));
        }
        self.instance.reader()?.write_id(&self.instance.givens).map_err(Error::new)
    }

    /// The rules applied to these givens, in standard FlatZinc, for any MiniZinc solver.
    pub fn to_flatzinc(&self) -> Result<String, Error> {
        let stop = self.control().stop;
        let (model, copy) = (self.model(&stop)?, stop.clone());
        match background::run(&stop, move || flatzinc(&model, &copy)) {
            Some(Ok(text)) => Ok(text),
            Some(Err(Failure::Overflow)) => {
                let message = "the numbers of this puzzle are too large for FlatZinc";
                let help = "solvers such as Gecode hold integers of 32 bits: \
                            narrow the ranges of the unknowns";
                Err(Error::usage(message).help(help))
            }
            Some(Err(Failure::Stopped)) | None => Err(Error::interrupted().under(&stop)),
        }
    }

    /// What the `else` block of the rules' `output` prints, if there is one.
    pub(super) fn plain_without_solution(&self) -> Result<Option<String>, Error> {
        self.instance.print(|printer| printer.unsolved())
    }

    /// The puzzle with its clues, unsolved.
    pub fn picture(&self) -> Result<Picture, Error> {
        let model = self.compiled(&self.control().stop)?;
        Ok(Picture::new(vec![self.instance.scene(&model, &blanks(&model), None, true)?]))
    }

    /// The effort for a question that starts now, and that is about all of the solutions.
    pub(super) fn control(&self) -> Control {
        let stop = self.instance.start();
        Control {
            stop,
            progress: self.progress.clone(),
            threads: self.threads,
            shard: None,
            techniques: solve::Techniques::from_environment(),
        }
    }

    /// As [`Puzzle::control`], for a question that is about the shard alone.
    pub(super) fn sharded_control(&self) -> Result<Control, Error> {
        let shard = match self.shard {
            Some((part, parts)) if !(1..=parts).contains(&part) => {
                return Err(Error::usage(format!("there is no shard {part} of {parts}")));
            }
            Some((part, parts)) => Some(Shard { index: part as usize - 1, count: parts as usize }),
            None => None,
        };
        Ok(Control { shard, ..self.control() })
    }

    /// The model that questions are put to.
    pub(super) fn model(&self, stop: &Stop) -> Result<Arc<Model>, Error> {
        self.check_rules_are_known()?;
        self.check_is_finished()?;
        self.compiled(stop)
    }

    /// The model without the names of rule instances, which is compiled once.
    fn compiled(&self, stop: &Stop) -> Result<Arc<Model>, Error> {
        let instance = &self.instance;
        if let Some(Compiled { model, bytes, .. }) = instance.compiled.get() {
            // Whoever uses the model notices if it leaves no room.
            stop.is_due_with_model(*bytes);
            return Ok(Arc::clone(model));
        }
        let compiled = instance.compile(false, stop)?;
        Ok(Arc::clone(&instance.compiled.get_or_init(|| compiled).model))
    }
}

impl Instance {
    /// The stop signal of work that starts now.
    fn start(&self) -> Stop {
        let stop = self.stop.clone().within(self.limits.memory);
        match self.limits.time.and_then(|limit| Instant::now().checked_add(limit)) {
            Some(deadline) => stop.at(deadline),
            None => stop,
        }
    }

    /// Applies the rules to the givens.
    ///
    /// One step on a huge collection can take seconds. So compiling that meets one starts again in
    /// the background, where a stop need not wait for it.
    pub fn compile(self: &Arc<Self>, is_named: bool, stop: &Stop) -> Result<Compiled, Error> {
        let started = Instant::now();
        let mut tables = self.givens.iter().filter_map(|given| given.value.as_collection());
        let is_huge = Cell::new(tables.any(|table| table.weight() > HUGE_COLLECTION));
        let give_up = |longest| {
            is_huge.set(longest > HUGE_COLLECTION);
            is_huge.get()
        };
        let in_place = (!is_huge.get()).then(|| self.compile_until(is_named, stop, give_up));
        let compiled = in_place.filter(|_| !is_huge.get()).or_else(|| {
            let (instance, copy) = (Arc::clone(self), stop.clone());
            background::run(stop, move || instance.compile_until(is_named, &copy, |_| false))
        });
        let compiled = compiled.unwrap_or_else(|| Err(Error::interrupted()));
        self.record(|statistics| statistics.compile_time = started.elapsed());
        compiled.map_err(|error| error.under(stop))
    }

    fn compile_until(
        &self,
        names_instances: bool,
        stop: &Stop,
        give_up: impl Fn(usize) -> bool,
    ) -> Result<Compiled, Error> {
        let bytes = Cell::new(0);
        let should_stop = &|size: Footprint| {
            bytes.set(size.model_bytes);
            stop.is_due_with_model(size.model_bytes) || give_up(size.longest)
        };
        let compiled =
            self.rules.program.compile(&self.givens, Options { names_instances, should_stop });
        let (model, warnings) = compiled.map_err(Error::new)?;
        Ok(Compiled { model: Arc::new(model), bytes: bytes.get(), warnings })
    }

    /// Runs `output` or `draw`, within the limits.
    pub fn print<T>(
        &self,
        run: impl FnOnce(&mut Printer<'_>) -> Result<T, Diagnostic>,
    ) -> Result<T, Error> {
        // The clock starts at the first poll, which a short block never reaches.
        let started = OnceCell::new();
        let should_stop = |_| {
            let (stop, since) = started.get_or_init(|| (self.start(), Instant::now()));
            stop.is_due() && since.elapsed() > PRINTING_GRACE
        };
        let printer = self.rules.program.printer(&self.givens, &should_stop);
        run(&mut printer.of_case(self.case)).map_err(Error::new)
    }

    fn reader(&self) -> Result<formats::Reader<'_>, Error> {
        formats::Reader::new(&*self.rules.program, &[]).map_err(Error::new)
    }

    pub fn record(&self, change: impl FnOnce(&mut Statistics)) {
        change(&mut self.statistics.lock().unwrap_or_else(PoisonError::into_inner));
    }

    /// `unknowns` has a value for each of the model's. If `is_partial`, they may have blanks.
    pub fn scene(
        &self,
        model: &Model,
        unknowns: &[value::Value],
        objective: Option<i64>,
        is_partial: bool,
    ) -> Result<Scene, Error> {
        let program = &*self.rules.program;
        self.print(|it| render::scene((program, it), model, unknowns, objective, is_partial))
    }
}

/// As [`Puzzle::to_json`].
impl serde::Serialize for Puzzle {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Puzzle").field("rules", &self.instance.rules).finish_non_exhaustive()
    }
}
