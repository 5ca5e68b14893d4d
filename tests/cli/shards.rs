//! Splitting a count, and adding it up again.

use serde_json::json;

use crate::{ENDLESS, Folder, SPLIT};

#[test]
fn shards_add_up_to_the_whole() {
    let folder = Folder::with(SPLIT);
    let count =
        |part| folder.run(&format!("count rules.puz - -f plain --shard {part}/3"), "80").output;
    assert_eq!((1..=3).map(|part| count(part).trim().parse::<u32>().unwrap()).sum::<u32>(), 79);
    let second = folder.run("count rules.puz - --batch -f plain --shard 2/2", "2\n3\n4\n5\n");
    assert_eq!(second.result(), (0, "2\n4\n"));
    folder.run("unique rules.puz - --shard 1/2", "2").assert_refused("shards");
    folder.run("count rules.puz - --shard 3/2", "2").assert_refused("K from 1 to N");
}

/// The JSON of one shard of the 79 ways to make 80.
fn shard(folder: &Folder, part: &str) -> String {
    folder.run(&format!("count rules.puz --set n=80 -f json --shard {part}"), "").output
}

#[test]
fn sum_adds_shards_in_any_order_from_files_or_a_pipe() {
    let folder = Folder::with(SPLIT);
    let [first, second, third] = ["1/3", "2/3", "3/3"].map(|part| shard(&folder, part));
    let all = format!("{third}{first}\n{second}");
    assert_eq!(folder.run("sum", &all).result(), (0, "79 solutions\n"));
    folder.write("a.json", &second);
    folder.write("b.json", &third);
    assert_eq!(folder.run("sum a.json - b.json -f plain", &first).result(), (0, "79\n"));
    assert_eq!(folder.run("sum -f json", &all).json(), [json!({"status": "counted", "count": 79})]);
}

#[test]
fn sum_is_exact_past_64_bits() {
    let line = |shard| {
        let count = u64::MAX;
        json!({"status": "counted", "count": count, "shard": shard, "shards": 2, "fingerprint": ""})
    };
    let run = Folder::with("").run("sum -f json", &format!("{}\n{}", line(1), line(2)));
    assert_eq!(run.output, "{\"status\":\"counted\",\"count\":36893488147419103230}\n");
}

#[test]
fn sum_refuses_a_missing_repeated_or_foreign_shard() {
    let folder = Folder::with(&format!("use \"part.puz\"\n{SPLIT}"));
    folder.write("part.puz", "let unused = 1");
    let (first, second) = (shard(&folder, "1/2"), shard(&folder, "2/2"));
    let other_givens = folder.run("count rules.puz --set n=81 -f json --shard 2/2", "").output;
    let other_split = shard(&folder, "2/3");
    let unsplit = folder.run("count rules.puz --set n=80 -f json", "").output;
    let failed = folder.run("count rules.puz --set m=80 -f json --shard 2/2", "").output;
    folder.write("part.puz", "let unused = 2");
    for (rest, words) in [
        ("", "no result for shard 2 of 2"),
        (&first, "shard 1 comes twice"),
        (&other_givens, "different puzzles"),
        (&shard(&folder, "2/2"), "different puzzles"),
        (&other_split, "one of 3"),
        (&unsplit, "input:2 is not"),
        (&failed, "input:2 failed"),
        ("40\n", "--format json"),
        (&second[..second.len() - 4], "input:2 is not"),
        (&format!("{second}{{\"status\":\"stopped\"}}"), "one too many"),
    ] {
        let run = folder.run("sum -f plain", &format!("{first}{rest}"));
        run.assert_refused(words);
        assert_eq!(run.output, "");
    }
    folder.run("sum", "").assert_refused("no shards");
}

#[test]
fn a_stopped_shard_makes_the_sum_a_lower_bound() {
    let folder = Folder::with(ENDLESS);
    let stopped = [1, 2].map(|part| {
        folder.run(&format!("count rules.puz -f json --time-limit 0.1 --shard {part}/2"), "")
    });
    let found: u64 = stopped.iter().map(|run| run.json()[0]["count"].as_u64().unwrap_or(0)).sum();
    let run = folder.run("sum -f plain", &stopped.map(|run| run.output).concat());
    assert_eq!(run.result(), (3, &*format!("at least {found}\n")));

    let folder = Folder::with(SPLIT);
    let run = folder.run("sum -f plain", &(shard(&folder, "1/2") + r#"{"status":"stopped"}"#));
    assert!(run.status == 3 && run.errors.contains("shard 2 of 2"), "{run:?}");
}
