use greenroom::{Content, Registry, Sources};

#[test]
fn the_content_in_the_manual_loads() {
    for page in
        ["README", "docs/content", "docs/trees", "docs/utility", "docs/purposes", "docs/director", "docs/budget"]
    {
        let text = std::fs::read_to_string(format!("{}/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let blocks = text.split("```toml").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        let sources = blocks.fold(Sources::default(), |sources, block| sources.text(page, block));
        assert!(sources.iter().count() > 0);
        Content::new(&sources, Registry::standard().allow_stand_ins()).unwrap_or_else(|error| panic!("{error}"));
    }
}
