//! A report as the bytes of the format that was asked for.

use puz::report::{Conclusion, Record, Report};
use puz::{BookPuzzle, Picture, Puzzle, Terminal};

use super::format::Format;
use super::status::{Failure, Outcome, Status};
use super::{console, signals};

/// Part of what is said about one instance.
pub struct Reply {
    pub bytes: Vec<u8>,
    /// What it adds to a book, which is written at the end.
    pub puzzle: Option<BookPuzzle>,
    pub status: Status,
    /// Whether it holds something that was found, and not only a heading or an excuse.
    pub is_finding: bool,
    /// Whether it ends what is said about its instance.
    pub is_last: bool,
}

/// Takes replies, and remarks for standard error.
pub trait Sink {
    fn reply(&mut self, reply: Reply) -> Outcome<()>;
    fn remark(&mut self, text: String);
}

/// Writes the reports of one instance.
#[derive(Clone)]
pub struct Writer {
    pub format: Format,
    is_book: bool,
    terminal: Terminal,
    /// How many reports with findings it has taken.
    pub shown: u64,
    /// An image is written whole, with the last report.
    image: Picture,
}

impl Writer {
    pub fn new(format: Format, is_book: bool, terminal: Terminal) -> Self {
        Self { format, is_book, terminal, shown: 0, image: Picture::default() }
    }

    pub fn write(&mut self, mut report: Report, sink: &mut dyn Sink) -> Outcome<()> {
        if signals::should_stop() {
            report = report.interrupted();
        }
        let (mut conclusion, mut is_finding) = (report.conclusion(), !report.is_empty());
        let puzzle = report.puzzle().filter(|_| self.is_book).map(Puzzle::for_book).transpose()?;
        let bytes = match self.format {
            _ if self.is_book => Vec::new(),
            Format::Json => report.to_json().into_bytes(),
            Format::Plain => {
                conclusion = report.plain_conclusion();
                console::harmless(report.to_plain()?).into_bytes()
            }
            Format::Pretty => {
                let gap = if self.shown > 0 { "\n" } else { "" };
                (gap.to_string() + &report.to_text(self.terminal)?).into_bytes()
            }
            Format::Svg | Format::Png | Format::Pdf => {
                let picture = report.picture()?;
                self.image = std::mem::take(&mut self.image).beside(picture);
                if !report.is_last() {
                    self.shown += 1;
                    return Ok(());
                }
                is_finding |= self.shown > 0;
                match self.format {
                    Format::Svg => self.image.to_svg().into(),
                    Format::Png => self.image.to_png()?,
                    _ => self.image.to_pdf()?,
                }
            }
        };
        let status = match conclusion {
            Conclusion::Yes => Status::Yes,
            Conclusion::No => Status::No,
            Conclusion::Stopped => signals::stopped_status(),
        };
        self.shown += u64::from(is_finding);
        sink.reply(Reply { bytes, puzzle, status, is_finding, is_last: report.is_last() })?;
        let has_no_words = self.is_book || matches!(self.format, Format::Plain | Format::Json);
        if let Some(aside) = report.aside().filter(|_| has_no_words) {
            sink.remark(aside + "\n");
        }
        Ok(())
    }

    /// Reports an error, and leaves a result in its place wherever a script will look for one.
    pub fn fail(&self, failure: Failure, is_batch: bool, sink: &mut dyn Sink) -> Outcome<()> {
        if failure.is_of_output() {
            return Err(failure);
        }
        sink.remark(console::report(&failure));
        let text = match self.format {
            Format::Json => Record::error(failure.to_string()).to_json(),
            Format::Plain | Format::Pretty if is_batch => "error\n".into(),
            _ => String::new(),
        };
        sink.reply(Reply::filler(text, Status::Error))
    }
}

impl Reply {
    /// Text that is no finding. Any status but [`Status::Yes`] ends its instance.
    pub fn filler(text: String, status: Status) -> Self {
        Self {
            bytes: text.into(),
            puzzle: None,
            status,
            is_finding: false,
            is_last: status != Status::Yes,
        }
    }
}
