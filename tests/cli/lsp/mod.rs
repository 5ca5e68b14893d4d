//! `puz lsp`, as an editor talks to it.

mod client;

use client::Client;
use serde_json::{Value, json};

/// Its example asks for the factors of a large prime, which takes far longer than any test.
const SLOW: &str = "given n: int\nfind a, b: 2..2000000000\nrule { a * b == n }\n\
                    example \"\"\"1000000000000000003\"\"\"";

fn root(n: i32) -> String {
    format!("given n: int\nfind x: -9..9\nrule {{ x * x == n }}\nexample \"\"\"{n}\"\"\"")
}

fn position(line: u32, character: u32) -> Value {
    json!({ "position": { "line": line, "character": character } })
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}

fn with(mut params: Value, key: &str, value: Value) -> Value {
    params[key] = value;
    params
}

fn lens(client: &mut Client) -> Value {
    client.ask("codeLens", "a.puz", json!({}))[0]["command"]["title"].clone()
}

#[test]
fn a_session_has_a_beginning_and_an_end() {
    let mut client = Client::spawn();
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32002);
    client.request("initialize", json!({ "capabilities": {} }));
    client.open("a.puz", SLOW);
    assert_eq!(client.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(client.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.end(), 0);
    assert_eq!(Client::start(json!({})).end(), 1);
}

#[test]
fn bad_messages_do_not_end_it() {
    let mut client = Client::start(json!({}));
    client.write("{ not JSON");
    client.notify("textDocument/didOpen", json!({ "textDocument": 7 }));
    client.change("unopened.puz", 2, "");
    assert_eq!(client.request("puz/unknown", json!({}))["error"]["code"], -32601);
    assert_eq!(client.request("textDocument/hover", json!([]))["error"]["code"], -32602);
    assert_eq!(client.ask("hover", "unopened.puz", position(0, 0)), Value::Null);
    client.open("a.puz", "\u{feff}rule \"🧩\" { max(é.\r\n\r");
    for method in ["hover", "completion", "signatureHelp", "definition", "documentHighlight"] {
        for line in [0, 1, 2, 3, u32::MAX] {
            for character in (0..20).chain([u32::MAX]) {
                client.ask(method, "a.puz", position(line, character));
            }
        }
    }
}

#[test]
fn positions_are_in_the_agreed_encoding() {
    let text = "\u{feff}let é = [\"🧩\", nope]\r\nlet z = [\"和🧩\", é, wrong]\r\n";
    // Where `é` is declared, `nope` is, `é` is used and `wrong` is.
    for (offered, agreed, columns, width) in [
        (json!(null), "utf-16", [5, 16, 16, 19], 1),
        (json!(["utf-7", "utf-8", "utf-16"]), "utf-8", [7, 21, 20, 24], 2),
        (json!(["utf-32"]), "utf-32", [5, 15, 15, 18], 1),
    ] {
        let [declared, nope, used, wrong] = columns;
        let mut client = Client::start(json!({ "general": { "positionEncodings": offered } }));
        assert_eq!(client.capabilities["positionEncoding"], agreed);
        client.open("a.puz", text);
        let ranges =
            Vec::from_iter(client.diagnostics("a.puz").iter().map(|it| it["range"].clone()));
        assert_eq!(ranges, [range(0, nope, nope + 4), range(1, wrong, wrong + 5)]);
        let found = client.ask("definition", "a.puz", position(1, used));
        assert_eq!(found["range"], range(0, declared, declared + width));
    }
}

#[test]
fn a_used_file_is_read_from_the_editor_while_it_is_open() {
    let mut client = Client::start(json!({}));
    client.folder.write("bä se.puz", "find x: 1..3");
    client.open("a.puz", "use \"bä se.puz\"\nrule { x > 1 }");
    assert_eq!(client.diagnostics("a.puz").len(), 0);
    client.open("b%C3%A4%20se.puz", "find y: 1..3");
    assert_eq!(client.diagnostics("a.puz")[0]["range"], range(1, 7, 8));
    let closed = json!({ "textDocument": { "uri": client.uri("b%C3%A4%20se.puz") } });
    client.notify("textDocument/didClose", closed);
    assert_eq!(client.diagnostics("a.puz").len(), 0);
    client.folder.write("bä se.puz", "find x: 1..3\nrule { + }");
    client.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    let found = client.diagnostics("a.puz").remove(0);
    assert_eq!(found["range"], range(0, 0, 15));
    assert_eq!(found["relatedInformation"][0]["location"]["uri"], client.uri("b%C3%A4%20se.puz"));
}

#[test]
fn a_built_in_genre_opens_as_a_real_file_that_cannot_be_changed() {
    let mut client = Client::start(json!({}));
    client.open("a.puz", "use yajilin\nrule { any(shaded) }");
    let found = client.ask("definition", "a.puz", position(1, 12));
    let name = found["uri"].as_str().unwrap().strip_prefix(&client.uri("")).unwrap().to_owned();
    let text = client.folder.read(&name);
    assert_eq!(text, puz::Rules::genre("yajilin").unwrap().text());
    let line = found["range"]["start"]["line"].as_u64().unwrap();
    assert!(text.lines().nth(line as usize).unwrap().starts_with("find shaded"));
    assert!(client.folder.0.path().join(&name).metadata().unwrap().permissions().readonly());

    client.open(&name, &text);
    let params = with(position(line as u32, 6), "textDocument", json!({ "uri": found["uri"] }));
    let refusal = client.request("textDocument/prepareRename", params);
    assert_eq!(refusal["error"]["message"], "`shaded` is built in, so it cannot be renamed");
}

#[test]
fn a_rename_reaches_closed_files_of_the_workspace() {
    let mut client = Client::start(json!({}));
    std::fs::create_dir(client.folder.0.path().join("sub")).unwrap();
    client.folder.write("sub/user.puz", "\u{feff}use \"../a.puz\"\r\nrule \"🧩\" { x > 1 }\r\n");
    client.folder.write("stranger.puz", "use queens\nfind x: 1..3");
    client.open("a.puz", "find x: 1..3");
    let changes = client.ask("rename", "a.puz", with(position(0, 5), "newName", json!("y")));
    let edit = |range| json!([{ "range": range, "newText": "y" }]);
    let expected = json!({ client.uri("a.puz"): edit(range(0, 5, 6)), client.uri("sub/user.puz"): edit(range(1, 12, 13)) });
    assert_eq!(changes["changes"], expected);
    let params = with(position(0, 5), "context", json!({ "includeDeclaration": false }));
    let expected = json!([{ "uri": client.uri("sub/user.puz"), "range": range(1, 12, 13) }]);
    assert_eq!(client.ask("references", "a.puz", params), expected);
}

#[test]
fn edits_come_as_quick_fixes_completions_and_formatting() {
    let mut client = Client::start(json!({}));
    client.open("a.puz", "\u{feff}find  size: 1..3\r\nrule { max(sise, 2) > 1 }");
    let params = json!({ "range": range(1, 12, 12), "context": { "diagnostics": [] } });
    let fix = client.ask("codeAction", "a.puz", params)[0]["edit"]["changes"][client.uri("a.puz")]
        .clone();
    let edit = json!({ "range": range(1, 11, 15), "newText": "size" });
    assert_eq!(fix, json!([edit]));
    assert_eq!(client.ask("completion", "a.puz", position(1, 13))[0]["textEdit"], edit);
    let edit = client.ask("formatting", "a.puz", json!({}))[0].clone();
    assert_eq!(edit["newText"], "find size: 1..3\r\nrule { max(sise, 2) > 1 }\r\n");
    assert_eq!(edit["range"]["start"], json!({ "line": 0, "character": 1 }));
    assert_eq!(edit["range"]["end"], json!({ "line": 1, "character": 25 }));
}

#[test]
fn the_lens_is_never_that_of_an_older_text() {
    let mut client = Client::start(json!({}));
    client.open("a.puz", &root(0));
    assert_eq!(lens(&mut client), "Unique solution");
    client.change("a.puz", 2, SLOW);
    let params = json!({ "textDocument": { "uri": client.uri("a.puz") } });
    let [cancelled, outdated] =
        [(); 2].map(|()| client.send("textDocument/codeLens", params.clone()));
    // Other questions are answered meanwhile.
    assert_eq!(client.ask("documentSymbol", "a.puz", json!({}))[0]["name"], "n");
    client.notify("$/cancelRequest", json!({ "id": cancelled }));
    assert_eq!(client.reply(cancelled)["error"]["code"], -32800);
    client.change("a.puz", 3, &root(4));
    assert_eq!(client.reply(outdated)["error"]["code"], -32801);
    assert_eq!(lens(&mut client), "Several solutions");
    client.change("a.puz", 4, &root(5));
    assert_eq!(lens(&mut client), "No solution");
    let hover = client.ask("hover", "a.puz", position(3, 2));
    assert!(hover["contents"]["value"].as_str().unwrap().starts_with("**No solution**"));
    client.change("a.puz", 5, &(root(5) + "\nrule {"));
    assert_eq!(lens(&mut client), Value::Null);
}

#[test]
fn an_editor_that_can_be_told_to_ask_again_is_not_kept_waiting() {
    let mut client =
        Client::start(json!({ "workspace": { "codeLens": { "refreshSupport": true } } }));
    client.open("a.puz", SLOW);
    assert_eq!(lens(&mut client), "Solving…");
    client.change("a.puz", 2, &root(0));
    client.wait_for(|message| message["method"] == "workspace/codeLens/refresh");
    assert_eq!(lens(&mut client), "Unique solution");
}

#[test]
fn faults_that_the_example_shows_follow_the_other_diagnostics() {
    let mut client = Client::start(json!({}));
    client.open("a.puz", &root(7).replace('7', "seven"));
    assert_eq!(client.diagnostics("a.puz").len(), 0);
    assert_eq!(client.diagnostics("a.puz")[0]["range"], range(3, 11, 16));
}
