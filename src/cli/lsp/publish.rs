//! What the editor is told unasked: diagnostics, and that the verdict has changed.

use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::request::{CodeLensRefresh, Request as _};
use lsp_types::{CodeLens, Command, PublishDiagnosticsParams};
use puz::analysis::{Diagnostic, built_in_text};
use serde_json::json;

use super::Server;
use super::translate::View;

impl Server {
    pub(super) fn publish(&mut self, name: &str) {
        // Nobody can mend a built-in file, and one of the library is not whole rules.
        let Some(view) = self.view(name).filter(|_| built_in_text(name).is_none()) else { return };
        let diagnostics = view.diagnostics().iter().map(|it| view.diagnostic(it)).collect();
        let (uri, version) = (view.document.uri.clone(), Some(view.document.version));
        self.notify(
            PublishDiagnostics::METHOD,
            PublishDiagnosticsParams { uri, diagnostics, version },
        );
    }

    pub(super) fn update_lens(&mut self, name: &str) {
        let Some(lenses) = self.view(name).and_then(|view| view.lenses()) else { return };
        let waiting = self.documents.get_mut(name).map(|it| std::mem::take(&mut it.waiting));
        for id in waiting.unwrap_or_default() {
            self.reply(id, Ok(json!(lenses)));
        }
        if self.can_refresh_lenses() {
            self.ask(CodeLensRefresh::METHOD, ());
        }
    }

    fn can_refresh_lenses(&self) -> bool {
        let lenses = self.client.workspace.as_ref().and_then(|it| it.code_lens.as_ref());
        lenses.is_some_and(|it| it.refresh_support == Some(true))
    }
}

impl View<'_> {
    /// Those of the analysis, and those that the example has shown so far.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut all = self.study.analysis.diagnostics();
        for found in self.study.trial.outcome.iter().flat_map(|it| &it.diagnostics) {
            // The example may run into the very fault that the check warned of.
            all.retain(|it| it.location != found.location);
            all.push(found.clone());
        }
        all
    }

    /// `None` if the answer must wait for the verdict, because the editor cannot be told to ask again.
    pub fn lenses(&self) -> Option<Vec<CodeLens>> {
        let Some(location) = &self.study.trial.location else { return Some(Vec::new()) };
        let title = match &self.study.trial.outcome {
            Some(outcome) => outcome.verdict.map(|verdict| verdict.to_string()),
            None if self.server.can_refresh_lenses() => Some("Solving…".into()),
            None => return None,
        };
        // With no command, a lens is plain text.
        let command = title.map(|title| Command::new(title, String::new(), None));
        let range = self.lines.range(location);
        Some(
            command
                .map(|it| CodeLens { range, command: Some(it), data: None })
                .into_iter()
                .collect(),
        )
    }
}
