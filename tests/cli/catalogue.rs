//! `list` and `doc`.

use super::*;

fn run(arguments: &str) -> Run {
    Folder::with(SPLIT).run(arguments, "")
}

#[test]
fn genres_stand_under_their_family() {
    let listed = run("list").output;
    let family = listed.split("\n\n").find(|family| family.contains("\n  masyu ")).unwrap();
    assert!(family.starts_with("Lines:\n"), "{family}");
    assert!(run("list -f plain").output.lines().eq(puz::Rules::genres()));
    assert!(run("list shading -f json").json().iter().any(|genre| genre["name"] == "nurikabe"));
}

#[test]
fn a_genre_is_found_by_any_of_its_names() {
    for (name, genre) in
        [("Light Up", "akari"), ("KURODOKO", "kuromasu"), ("slither", "slitherlink")]
    {
        assert_eq!(run(&format!("list {name} -f plain")).output.lines().next(), Some(genre));
        assert_eq!(run(&name.replace(' ', "-")).output, run(genre).output);
    }
    run("list nurikabi").assert_refused("did you mean `nurikabe`?");
}

#[test]
fn doc_answers_in_json() {
    let words = run("doc -f json").json();
    assert!(words.iter().any(|word| word["name"] == "count" && word["kind"] == "word"));
    let genre = &run("doc nurikabe -f json").json()[0];
    assert_eq!(
        [&genre["kind"], &genre["family"], &genre["title"]],
        ["genre", "shading", "Nurikabe"]
    );
    let own = &run("doc rules.puz -f json").json()[0];
    assert_eq!([&own["source"], &own["givens"][0]["name"]], [SPLIT, "n"]);
    assert!(own["family"].is_null());
}
