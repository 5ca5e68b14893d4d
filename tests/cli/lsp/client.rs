//! An editor's end of the protocol.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use lsp_server::Message;
use serde_json::{Value, json};

use crate::Folder;

/// A server that never answers fails its test, and does not hang it.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub folder: Folder,
    pub capabilities: Value,
    server: Child,
    input: Option<ChildStdin>,
    output: Receiver<Value>,
    /// What has come, and has not been asked for yet.
    unread: Vec<Value>,
    serial: i32,
}

impl Client {
    pub fn spawn() -> Self {
        let folder = Folder(tempfile::TempDir::new().unwrap());
        let cache = folder.0.path().join(".cache");
        let mut server = folder.command("lsp").env("XDG_CACHE_HOME", cache).spawn().unwrap();
        let (mut replies, (sender, output)) =
            (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            while let Ok(Some(message)) = Message::read(&mut replies) {
                _ = sender.send(json!(message));
            }
        });
        let input = server.stdin.take();
        Self { folder, capabilities: Value::Null, server, input, output, unread: vec![], serial: 0 }
    }

    pub fn start(capabilities: Value) -> Self {
        let mut client = Self::spawn();
        let params = json!({ "capabilities": capabilities, "rootUri": client.uri("") });
        client.capabilities = client.request("initialize", params)["result"]["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, name: &str) -> String {
        let folder = self.folder.0.path().to_str().unwrap().replace('\\', "/");
        format!("file:///{}/{name}", folder.trim_start_matches('/'))
    }

    pub fn write(&mut self, body: &str) {
        write!(self.input.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len())
            .unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn send(&mut self, method: &str, params: Value) -> i32 {
        self.serial += 1;
        let id = self.serial;
        self.write(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }).to_string(),
        );
        id
    }

    pub fn wait_for(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(position) = self.unread.iter().position(&is_it) {
                return self.unread.remove(position);
            }
            let message = self.output.recv_timeout(PATIENCE);
            self.unread.push(message.unwrap_or_else(|error| panic!("{error}: {:?}", self.unread)));
        }
    }

    pub fn reply(&mut self, id: i32) -> Value {
        self.wait_for(|message| message["id"] == id)
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.reply(id)
    }

    /// The result of a request about a document.
    pub fn ask(&mut self, method: &str, name: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri(name) });
        let mut reply = self.request(&format!("textDocument/{method}"), params);
        assert!(reply.get("result").is_some(), "{reply}");
        reply["result"].take()
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document =
            json!({ "uri": self.uri(name), "languageId": "puz", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, name: &str, version: i32, text: &str) {
        let document = json!({ "uri": self.uri(name), "version": version });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", params);
    }

    /// The next that are published for a document.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        let uri = self.uri(name);
        let message = self.wait_for(|message| message["params"]["uri"] == uri);
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Closes the server's input, and gives its exit status.
    pub fn end(mut self) -> i32 {
        self.input = None;
        self.server.wait().unwrap().code().unwrap()
    }
}
