//! Tests of reading and writing `.grid` files.

use super::*;

const HOUSE: &str = "cell_size 0.5\nfloor_height 2.5\nagent_radius 0.2\ngame_origin -8 4\ngame_cell 32 -32\n\n\
    #+#\n.~_\n\nfloor 1\n___\n__.\n";

fn error(text: &str) -> String {
    CellGrid::parse("a.grid", text).unwrap_err().to_string()
}

#[test]
fn a_file_gives_its_settings_and_cells_and_is_written_back_the_same() {
    let mut expected = CellGrid::new(3, 2, Cell::Nothing).floors(2).cell_size(0.5).floor_height(2.5);
    expected = expected.agent_radius(0.2).game_units([-8.0, 4.0], [32.0, -32.0]);
    for (place, cell) in [
        ([0, 0, 0], Cell::Wall),
        ([1, 0, 0], Cell::Door),
        ([2, 0, 0], Cell::Wall),
        ([0, 1, 0], Cell::Floor),
        ([1, 1, 0], Cell::Water),
        ([2, 1, 1], Cell::Floor),
    ] {
        expected.set(place, cell).unwrap();
    }
    assert_eq!(parsed(HOUSE), expected);
    assert_eq!(expected.to_text(), HOUSE);
}

#[test]
fn line_ends_spaces_and_comments_make_no_difference() {
    for text in [
        HOUSE.replace('\n', "\r\n"),
        HOUSE.replace('\n', " \t\n  "),
        HOUSE.replace('\n', " // A note.\n\n// Another.\n"),
        HOUSE.replace("floor 1", "floor"),
        HOUSE.replace("#+#", "floor 0\n#+#"),
        format!("\u{feff}{}", HOUSE.trim_end()),
    ] {
        assert_eq!(parsed(&text), parsed(HOUSE), "{text}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_column_and_cause() {
    for (text, expected) in [
        ("", "1: column 1: it has no rows of cells on floor 0"),
        ("...\n..", "2: column 3: the row's length is 2, but the first row's is 3"),
        ("...\n  .é.", "2: column 4: 'é' is not one of `.#+~_`"),
        ("...\nS..", "2: column 1: 'S' is not one of `.#+~_`"),
        (".\n.\nfloor\n.", "4: column 1: floor 1 ends after 1 of 2 rows"),
        (".\nfloor\n.\n.", "4: column 1: floor 1 has more rows than floor 0's 1"),
        (".\nfloor 2\n.", "2: column 7: this is floor 1, and not `2`. Floors count up from 0"),
        ("cell_sise 1\n.", "1: column 1: unknown key `cell_sise`: did you mean `cell_size`?"),
        ("cell_size 0,5\n.", "1: column 11: `0,5` is not a number"),
        ("cell_size 1 2\n.", "1: column 13: `cell_size` takes one number"),
        ("game_cell 32\n.", "1: column 13: `game_cell` takes two numbers"),
        ("\ncell_size 500\n.", "2: column 11: `cell_size` is 500, but must be from 0.1 to 100 m"),
        ("cell_size 1\ncell_size 2\n.", "2: column 1: `cell_size` was already given on line 1"),
        (".\ncell_size 1", "2: column 1: `cell_size` must come before the first row"),
    ] {
        assert_eq!(error(text), format!("a.grid:{expected}"));
    }
}

#[test]
fn a_file_is_refused_where_it_first_passes_a_limit() {
    assert_eq!(error(&".".repeat(100_000)), "a.grid:1: column 4097: the row is over the limit of 4096 cells");
    assert_eq!(error(&".\n".repeat(100_000)), "a.grid:4097: column 1: the floor is over the limit of 4096 rows");
    let too_tall = error(&".\nfloor\n".repeat(100_000));
    assert_eq!(too_tall, "a.grid:128: column 1: the grid has 65 floors, but must have from 1 to 64");
}
