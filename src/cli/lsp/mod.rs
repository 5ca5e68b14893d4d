//! `puz lsp`: the Language Server Protocol on standard input and output. All that it knows comes from [`puz::analysis`].
//!
//! One thread answers every message in turn. Another reads them, and each open document has one for its example.

mod documents;
mod files;
mod positions;
mod publish;
mod requests;
mod translate;
mod trials;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{Exit, Notification as _};
use lsp_types::request::{Initialize, Request as _, Shutdown};
use lsp_types::{ClientCapabilities, InitializeParams};
use serde::Serialize;
use serde_json::Value;

use super::console;
use super::status::{Outcome, Status};
use documents::Document;
use files::Files;
use positions::Encoding;

enum Event {
    Message(Message),
    /// The trial of a document's text with this serial number has ended.
    Tried(u64, puz::analysis::TrialOutcome),
    EndOfInput,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

/// Why a request has no result.
struct Refusal(ErrorCode, String);

struct Server {
    phase: Phase,
    client: ClientCapabilities,
    encoding: Encoding,
    files: Files,
    /// By the name that the analysis knows each under.
    documents: BTreeMap<String, Document>,
    events: Sender<Event>,
    outbox: Vec<Message>,
    /// The last number given to an analysis or to a request of our own.
    serial: u64,
}

/// The status is 0 only if the editor asked for a shutdown first, as the protocol demands.
pub fn run() -> Outcome {
    let (sender, events) = mpsc::channel();
    let mut server = Server {
        phase: Phase::Starting,
        client: ClientCapabilities::default(),
        encoding: Encoding::Utf16,
        files: Files::new(),
        documents: BTreeMap::new(),
        events: sender.clone(),
        outbox: Vec::new(),
        serial: 0,
    };
    std::thread::Builder::new().spawn(move || read_messages(&sender))?;
    server.serve(&events)?;
    Ok(if server.phase == Phase::ShutDown { Status::Yes } else { Status::No })
}

fn read_messages(events: &Sender<Event>) {
    let mut input = io::stdin().lock();
    loop {
        match Message::read(&mut input) {
            Ok(Some(message)) => drop(events.send(Event::Message(message))),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                console::remark("a message from the editor is malformed, and is passed over\n")
            }
            Ok(None) | Err(_) => return drop(events.send(Event::EndOfInput)),
        }
    }
}

impl Server {
    fn serve(&mut self, events: &Receiver<Event>) -> io::Result<()> {
        loop {
            self.flush()?;
            // Edits that come faster than they are analysed are taken together.
            let event = match events.try_recv() {
                Ok(event) => event,
                Err(_) => {
                    self.guarded(Self::refresh);
                    self.flush()?;
                    events.recv().unwrap_or(Event::EndOfInput)
                }
            };
            match event {
                Event::EndOfInput => return Ok(()),
                Event::Message(Message::Notification(it)) if it.method == Exit::METHOD => {
                    return Ok(());
                }
                Event::Message(Message::Request(request)) => self.request(request),
                Event::Message(Message::Notification(it)) if self.phase == Phase::Running => {
                    self.guarded(|server| server.notice(it));
                }
                Event::Message(_) => {}
                Event::Tried(serial, outcome) => {
                    self.guarded(|server| server.conclude_trial(serial, outcome));
                }
            }
        }
    }

    fn request(&mut self, Request { id, method, params }: Request) {
        let invalid = |reason: &str| Err(Refusal(ErrorCode::InvalidRequest, reason.into()));
        let answer = match (self.phase, &*method) {
            (Phase::Starting, Initialize::METHOD) => self.initialize(params).map(Some),
            (Phase::Starting, _) => {
                Err(Refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (Phase::ShutDown, _) => invalid("the server is shut down"),
            (Phase::Running, Initialize::METHOD) => invalid("the server is running already"),
            (Phase::Running, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                let documents = std::mem::take(&mut self.documents).into_values();
                self.refuse(documents.flat_map(|it| it.waiting).collect());
                Ok(Some(Value::Null))
            }
            (Phase::Running, _) => {
                let answer = self.guarded(|server| server.answer(&id, &method, params));
                answer.unwrap_or(Err(Refusal(ErrorCode::InternalError, "a bug in puz".into())))
            }
        };
        if let Some(answer) = answer.transpose() {
            self.reply(id, answer);
        }
    }

    fn initialize(&mut self, params: Value) -> Result<Value, Refusal> {
        let params: InitializeParams = requests::read(params)?;
        self.files.open_workspace(&params);
        self.encoding = Encoding::choose(&params.capabilities);
        (self.client, self.phase) = (params.capabilities, Phase::Running);
        Ok(requests::introduction(self.encoding))
    }

    /// A bug in one answer must not end the session. The panic's message goes to the editor's log.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        panic::catch_unwind(AssertUnwindSafe(|| work(self))).ok()
    }

    fn reply(&mut self, id: RequestId, answer: Result<Value, Refusal>) {
        self.outbox.push(Message::Response(match answer {
            Ok(result) => Response::new_ok(id, result),
            Err(Refusal(code, reason)) => Response::new_err(id, code as i32, reason),
        }));
    }

    fn notify(&mut self, method: &str, params: impl Serialize) {
        self.outbox.push(Notification::new(method.into(), params).into());
    }

    /// The editor's reply is of no interest.
    fn ask(&mut self, method: &str, params: impl Serialize) {
        self.serial += 1;
        self.outbox
            .push(Request::new(self.serial.to_string().into(), method.into(), params).into());
    }

    fn flush(&mut self) -> io::Result<()> {
        self.outbox.drain(..).try_for_each(|message| message.write(&mut io::stdout().lock()))
    }
}

impl From<puz::Error> for Refusal {
    fn from(error: puz::Error) -> Self {
        Refusal(ErrorCode::RequestFailed, error.to_string())
    }
}
