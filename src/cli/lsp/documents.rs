//! The texts that are open in the editor, and keeping their analyses up to date.

use std::cell::RefCell;
use std::time::Duration;

use lsp_server::{ErrorCode, Notification, RequestId};
use lsp_types::notification::{
    Cancel, DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument,
    DidOpenTextDocument, Initialized, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{RegisterCapability, Request as _};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    PublishDiagnosticsParams, Uri,
};
use puz::analysis::Analysis;
use puz::{Limits, Loader};
use serde_json::json;

use super::requests::read;
use super::trials::{Progress, Worker};
use super::{Refusal, Server, files};

const TIME_LIMIT: Duration = Duration::from_secs(10);
const MEMORY_LIMIT: usize = 512 << 20;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    /// With `\n` at the end of each line.
    pub text: String,
    pub line_end: &'static str,
    /// There is none between an edit and the next refresh.
    pub study: Option<Study>,
    /// Requests for its code lens that wait for the verdict.
    pub waiting: Vec<RequestId>,
    pub worker: Worker,
}

/// All that follows from one text of a document.
pub struct Study {
    pub analysis: Analysis,
    pub serial: u64,
    pub trial: Progress,
    used: Used,
}

/// Each file that an analysis asked for, with the text that it got.
type Used = Vec<(String, Option<String>)>;

impl Server {
    /// A notification has no reply in which to say that it is malformed.
    pub(super) fn notice(&mut self, Notification { method, params }: Notification) {
        _ = match &*method {
            Initialized::METHOD => return self.watch_files(),
            DidOpenTextDocument::METHOD => read(params).map(|params| self.open(params)),
            DidChangeTextDocument::METHOD => read(params).map(|params| self.change(params)),
            DidCloseTextDocument::METHOD => read(params).map(|params| self.close(params)),
            Cancel::METHOD => read(params["id"].clone()).map(|id| self.cancel(&id)),
            _ => Ok(()),
        };
    }

    /// Analyses each document whose text has changed, or that of a file that it uses, in the editor or on the disk.
    pub(super) fn refresh(&mut self) {
        let is_fresh = |study: &Study| study.used.iter().all(|it| self.text(&it.0) == it.1);
        let stale = self.documents.iter().filter(|it| !it.1.study.as_ref().is_some_and(is_fresh));
        for name in stale.map(|(name, _)| name.clone()).collect::<Vec<_>>() {
            self.guarded(|server| server.study(&name));
        }
    }

    /// The text of a file, as the editor has it if it is open.
    pub(super) fn text(&self, name: &str) -> Option<String> {
        let is_it = |other: &str| same_file::is_same_file(name, other).unwrap_or(false);
        let saved = files::read(name);
        let linked = || self.documents.iter().find(|it| saved.is_some() && is_it(it.0));
        let open = self.documents.get(name).or_else(|| linked().map(|it| it.1));
        open.map(|document| document.text.clone()).or(saved)
    }

    pub(super) fn analyse(&self, name: &str, text: &str) -> (Analysis, Used) {
        let used = RefCell::new(Vec::new());
        let provide = |name: &str| {
            let text = self.text(name);
            used.borrow_mut().push((name.to_owned(), text.clone()));
            text
        };
        let mut limits = Limits::default();
        (limits.time, limits.memory) = (Some(TIME_LIMIT), MEMORY_LIMIT);
        let analysis = Loader::new().files(provide).limits(limits).analyse(name, text);
        (analysis, used.take())
    }

    /// Refuses the requests that wait for the verdict on a text that is gone.
    pub(super) fn refuse(&mut self, waiting: Vec<RequestId>) {
        for id in waiting {
            self.reply(id, Err(Refusal(ErrorCode::ContentModified, "the text has changed".into())));
        }
    }

    fn study(&mut self, name: &str) {
        let (analysis, used) = self.analyse(name, &self.documents[name].text);
        self.serial += 1;
        let Some(document) = self.documents.get_mut(name) else { return };
        let (serial, trial) = (self.serial, document.worker.start(analysis.trial(), self.serial));
        // Dropping a study cancels its trial.
        let had_study = document.study.replace(Study { analysis, serial, trial, used }).is_some();
        self.publish(name);
        // After an edit the editor asks for the lens by itself.
        if had_study {
            self.update_lens(name);
        }
    }

    fn open(
        &mut self,
        DidOpenTextDocumentParams { text_document: opened }: DidOpenTextDocumentParams,
    ) {
        let mut document = Document {
            uri: opened.uri,
            version: opened.version,
            text: String::new(),
            line_end: "\n",
            study: None,
            waiting: Vec::new(),
            worker: Worker::new(self.events.clone()),
        };
        document.set_text(&opened.text);
        if let Some(old) = self.documents.insert(self.files.name(&document.uri), document) {
            self.refuse(old.waiting);
        }
    }

    /// The server asks for the whole text with each change.
    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let document = self.documents.get_mut(&self.files.name(&params.text_document.uri));
        let Some((document, change)) = document.zip(params.content_changes.last()) else { return };
        document.set_text(&change.text);
        document.version = params.text_document.version;
        let waiting = std::mem::take(&mut document.waiting);
        self.refuse(waiting);
    }

    fn close(&mut self, params: DidCloseTextDocumentParams) {
        let uri = params.text_document.uri;
        if let Some(document) = self.documents.remove(&self.files.name(&uri)) {
            self.refuse(document.waiting);
            self.notify(
                PublishDiagnostics::METHOD,
                PublishDiagnosticsParams::new(uri, vec![], None),
            );
        }
    }

    fn cancel(&mut self, id: &RequestId) {
        if let Some(document) = self.documents.values_mut().find(|it| it.waiting.contains(id)) {
            document.waiting.retain(|other| other != id);
            self.reply(id.clone(), Err(Refusal(ErrorCode::RequestCanceled, "cancelled".into())));
        }
    }

    /// Any message leads to a refresh, so it is enough that the editor says that some file has changed.
    fn watch_files(&mut self) {
        let watching = self.client.workspace.as_ref().and_then(|it| it.did_change_watched_files);
        if watching.is_some_and(|it| it.dynamic_registration == Some(true)) {
            let options = json!({ "watchers": [{ "globPattern": "**/*.puz" }] });
            let method = DidChangeWatchedFiles::METHOD;
            let registration =
                json!({ "id": "rules", "method": method, "registerOptions": options });
            self.ask(RegisterCapability::METHOD, json!({ "registrations": [registration] }));
        }
    }
}

impl Document {
    fn set_text(&mut self, text: &str) {
        self.line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        self.text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.study = None;
    }
}
