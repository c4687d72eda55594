//! Keeps the manual in step with the code.

use greenroom::{Content, Registry, Sources};

#[test]
fn the_dialogue_in_the_manual_loads_with_its_content_and_its_translations() {
    let mut sources = Sources::default();
    for page in ["docs/conversations", "docs/writing-dialogue", "docs/scenes"] {
        let text = std::fs::read_to_string(format!("{}/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        for (kind, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            sources = match kind {
                "toml" => sources.text(page, block),
                "talk" | "csv" => sources.dialogue(&format!("{page}.{kind}"), block),
                _ => sources,
            };
        }
    }
    let content = Content::new(&sources, &Registry::standard()).unwrap_or_else(|error| panic!("{error}"));
    assert!(content.dialogue().unwrap().conversations().len() > 1 && sources.dialogue_files().count() == 4);
}

#[test]
fn the_content_in_the_manual_loads() {
    for page in [
        "README",
        "docs/tutorial",
        "docs/content",
        "docs/actions",
        "docs/brains",
        "docs/moving",
        "docs/senses",
        "docs/expressions",
        "docs/planning",
        "docs/states",
        "docs/combat",
        "docs/knowledge",
        "docs/trees",
        "docs/utility",
        "docs/purposes",
        "docs/director",
        "docs/dormancy",
        "docs/budget",
        "docs/llm",
    ] {
        let text = std::fs::read_to_string(format!("{}/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let blocks = text.split("```toml").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        let sources = blocks.fold(Sources::default(), |sources, block| sources.text(page, block));
        assert!(sources.iter().count() > 0);
        Content::new(&sources, Registry::standard().allow_stand_ins()).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn the_stealth_page_quotes_the_manor_as_it_is() {
    let manor = include_str!("../../scenarios/content/manor.toml");
    let blocks: Vec<&str> = include_str!("../../docs/stealth.md").split("```toml").skip(1).collect();
    assert_eq!(blocks.len(), 4);
    for block in blocks {
        assert!(manor.contains(block.split_once("```").unwrap().0.trim()), "{block}");
    }
}
