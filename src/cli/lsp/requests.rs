//! The editor's questions.

use std::collections::BTreeMap;
use std::io;

use lsp_server::{ErrorCode, RequestId};
use lsp_types::request::{
    CodeActionRequest, CodeLensRequest, Completion, DocumentHighlightRequest,
    DocumentSymbolRequest, Formatting, GotoDefinition, HoverRequest, PrepareRenameRequest,
    References, Rename, Request as _, SignatureHelpRequest,
};
use lsp_types::{
    self as lsp, CodeActionKind, CodeActionParams, CompletionItem, CompletionTextEdit,
    Documentation, HoverContents, ParameterInformation, ParameterLabel, ReferenceParams,
    RenameParams, SignatureInformation, TextDocumentSyncKind, TextEdit,
};
use puz::analysis::{Analysis, Position, SymbolKind};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::positions::Encoding;
use super::translate::{View, kinds, markdown};
use super::{Refusal, Server};
use crate::cli::status::reason;

type Answer = Result<Value, Refusal>;

/// The reply to `initialize`.
pub fn introduction(encoding: Encoding) -> Value {
    json!({
        "serverInfo": { "name": "puz", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": encoding.kind(),
            "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::FULL, "save": true },
            "hoverProvider": true,
            "completionProvider": { "triggerCharacters": ["."] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","], "retriggerCharacters": [":"] },
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": { "prepareProvider": true },
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "codeActionProvider": { "codeActionKinds": [CodeActionKind::QUICKFIX] },
            "codeLensProvider": { "resolveProvider": false },
        },
    })
}

pub(super) fn read<T: DeserializeOwned>(params: Value) -> Result<T, Refusal> {
    serde_json::from_value(params).map_err(|it| Refusal(ErrorCode::InvalidParams, it.to_string()))
}

impl Server {
    /// `None` if the answer comes later.
    pub(super) fn answer(
        &mut self,
        id: &RequestId,
        method: &str,
        params: Value,
    ) -> Result<Option<Value>, Refusal> {
        let handler: fn(&View, Value) -> Answer = match method {
            HoverRequest::METHOD => hover,
            Completion::METHOD => completion,
            SignatureHelpRequest::METHOD => signature_help,
            GotoDefinition::METHOD => definition,
            References::METHOD => references,
            DocumentHighlightRequest::METHOD => highlights,
            PrepareRenameRequest::METHOD => prepare_rename,
            Rename::METHOD => rename,
            DocumentSymbolRequest::METHOD => outline,
            Formatting::METHOD => formatting,
            CodeActionRequest::METHOD => quick_fixes,
            CodeLensRequest::METHOD => |view, _| Ok(json!(view.lenses())),
            _ => return Err(Refusal(ErrorCode::MethodNotFound, format!("puz has no `{method}`"))),
        };
        let name = self.files.name(&read(params["textDocument"]["uri"].clone())?);
        self.refresh();
        let Some(view) = self.view(&name) else { return Ok(Some(Value::Null)) };
        let result = handler(&view, params)?;
        if method == CodeLensRequest::METHOD
            && result.is_null()
            && let Some(document) = self.documents.get_mut(&name)
        {
            document.waiting.push(id.clone());
            return Ok(None);
        }
        Ok(Some(result))
    }
}

impl View<'_> {
    fn cursor(&self, params: &Value) -> Result<Position, Refusal> {
        Ok(self.lines.cursor(read(params["position"].clone())?))
    }

    /// The analyses of the other files that may name what is at a cursor: those that are open, or on the disk nearby.
    fn neighbours(&self, cursor: Position) -> Vec<Analysis> {
        let Some(home) = self.study.analysis.definition(cursor) else { return Vec::new() };
        let mut names = self.server.files.rules_files([self.name, &home.file].into_iter());
        names.extend(self.server.documents.keys().cloned());
        // A file can reach another only by a `use`.
        let analyse = |name: &String| {
            let text = self.server.text(name).filter(|text| text.contains("use"))?;
            Some(self.server.analyse(name, &text).0)
        };
        names.iter().filter(|&name| name != self.name).filter_map(analyse).collect()
    }
}

fn hover(view: &View, params: Value) -> Answer {
    let Some(found) = view.study.analysis.hover(view.cursor(&params)?) else {
        return Ok(Value::Null);
    };
    // Some editors show no code lens.
    let trial = &view.study.trial;
    let outcome =
        trial.outcome.as_ref().filter(|_| trial.location.as_ref() == Some(&found.location));
    let parts = [
        outcome.and_then(|it| it.verdict).map(|verdict| format!("**{verdict}**")),
        Some(&found.code).filter(|it| !it.is_empty()).map(|code| format!("```puz\n{code}\n```")),
        found.ty.map(|ty| format!("Type: `{ty}`")),
        Some(found.doc).filter(|doc| !doc.is_empty()),
    ];
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n");
    let range = Some(view.lines.range(&found.location));
    Ok(json!(lsp::Hover { contents: HoverContents::Markup(markdown(text)), range }))
}

fn completion(view: &View, params: Value) -> Answer {
    let Some(found) = view.study.analysis.completions(view.cursor(&params)?) else {
        return Ok(Value::Null);
    };
    let range = view.lines.range(&found.location);
    // The second dot of `1..n` is no call for a list.
    let is_after_dot = params["context"]["triggerCharacter"] == ".";
    if is_after_dot && found.items.iter().any(|it| it.kind == SymbolKind::Keyword) {
        return Ok(Value::Null);
    }
    let items = found.items.into_iter().enumerate().map(|(rank, item)| CompletionItem {
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, item.label.clone()))),
        label: item.label,
        kind: Some(kinds(item.kind).1),
        detail: Some(item.detail).filter(|it| !it.is_empty()),
        documentation: documentation(item.doc),
        sort_text: Some(format!("{rank:05}")),
        ..CompletionItem::default()
    });
    Ok(json!(items.collect::<Vec<_>>()))
}

fn signature_help(view: &View, params: Value) -> Answer {
    let Some(found) = view.study.analysis.signature(view.cursor(&params)?) else {
        return Ok(Value::Null);
    };
    let client = view.server.client.text_document.as_ref();
    let takes_offsets = client.and_then(|it| {
        let signatures = it.signature_help.as_ref()?.signature_information.as_ref()?;
        signatures.parameter_information.as_ref()?.label_offset_support
    });
    let length = |text: &str| text.encode_utf16().count() as u32;
    let mut start = length(&found.name) + 1;
    let parameters = found.parameters.iter().map(|text| {
        let offsets = [start, start + length(text)];
        start = offsets[1] + 2;
        let label = match takes_offsets {
            Some(true) => ParameterLabel::LabelOffsets(offsets),
            _ => ParameterLabel::Simple(text.clone()),
        };
        ParameterInformation { label, documentation: None }
    });
    // One past the last is no parameter, where none at all would mean the first.
    let active_parameter = Some(found.active.unwrap_or(found.parameters.len()) as u32);
    let result = found.result.map(|ty| format!(" -> {ty}")).unwrap_or_default();
    let signature = SignatureInformation {
        label: format!("{}({}){result}", found.name, found.parameters.join(", ")),
        parameters: Some(parameters.collect()),
        documentation: documentation(found.doc),
        active_parameter,
    };
    let (signatures, active_signature) = (vec![signature], Some(0));
    Ok(json!(lsp::SignatureHelp { signatures, active_signature, active_parameter }))
}

fn definition(view: &View, params: Value) -> Answer {
    let found = view.study.analysis.definition(view.cursor(&params)?);
    Ok(json!(found.map(|at| view.location(&at, &[])).transpose()?))
}

fn references(view: &View, params: Value) -> Answer {
    let cursor = view.cursor(&params)?;
    let has_declaration = read::<ReferenceParams>(params)?.context.include_declaration;
    let others = view.neighbours(cursor);
    let found = view.study.analysis.references(cursor, &others).into_iter();
    let wanted = found.filter(|it| has_declaration || !it.is_declaration);
    Ok(json!(wanted.flat_map(|it| view.location(&it.location, &others)).collect::<Vec<_>>()))
}

fn highlights(view: &View, params: Value) -> Answer {
    let found = view.study.analysis.references(view.cursor(&params)?, &[]).into_iter();
    let own = found.filter(|it| it.location.file == view.name);
    Ok(own.map(|it| json!({ "range": view.lines.range(&it.location) })).collect())
}

fn prepare_rename(view: &View, params: Value) -> Answer {
    Ok(json!(view.lines.range(&view.study.analysis.renamable(view.cursor(&params)?)?)))
}

fn rename(view: &View, params: Value) -> Answer {
    let cursor = view.cursor(&params)?;
    let (name, others) = (read::<RenameParams>(params)?.new_name, view.neighbours(cursor));
    let mut changes: BTreeMap<String, Vec<TextEdit>> = BTreeMap::new();
    for edit in view.study.analysis.rename(cursor, &name, &others)? {
        let lsp::Location { uri, range } = view.location(&edit.location, &others)?;
        changes.entry(uri.as_str().into()).or_default().push(TextEdit::new(range, edit.text));
    }
    Ok(json!({ "changes": changes }))
}

fn outline(view: &View, _: Value) -> Answer {
    Ok(view.study.analysis.outline().into_iter().map(|it| json!(view.symbol(it))).collect())
}

/// A text that does not parse is left alone. Its errors are shown already, and an editor formats on each save.
fn formatting(view: &View, _: Value) -> Answer {
    let edit = view.study.analysis.format().ok();
    Ok(json!(edit.map(|edit| Vec::from_iter(edit.map(|it| view.edit(&it))))))
}

fn quick_fixes(view: &View, params: Value) -> Answer {
    let CodeActionParams { range, context, .. } = read(params)?;
    let is_wanted =
        |kind: &CodeActionKind| CodeActionKind::QUICKFIX.as_str().starts_with(kind.as_str());
    let (uri, mut actions) = (&view.document.uri, Vec::new());
    for found in view.diagnostics() {
        let at = view.lines.range(&found.location);
        if let Some(fix) = &found.fix
            && at.start <= range.end
            && range.start <= at.end
            && context.only.as_ref().is_none_or(|only| only.iter().any(is_wanted))
        {
            actions.push(json!({
                "title": format!("Change to `{}`", fix.text),
                "kind": CodeActionKind::QUICKFIX,
                "diagnostics": [view.diagnostic(&found)],
                "isPreferred": true,
                "edit": { "changes": { uri.as_str(): [view.edit(fix)] } },
            }));
        }
    }
    Ok(actions.into())
}

fn documentation(text: String) -> Option<Documentation> {
    (!text.is_empty()).then(|| Documentation::MarkupContent(markdown(text)))
}

/// Only the copy of a built-in file is ever written.
impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        let message =
            format!("cannot copy a built-in file to the cache folder: {}", reason(&error));
        Refusal(ErrorCode::RequestFailed, message + "; XDG_CACHE_HOME chooses another")
    }
}
