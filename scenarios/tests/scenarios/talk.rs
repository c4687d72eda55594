//! The town's conversations.

use greenroom_agents::{Content, Entity, Event, Stage, Talk};
use greenroom_scenarios::{DT, Town, registry};

/// The lines of one conversation, for a woman with 20 euros. `answers` count from 0.
fn talk(npc: &str, locale: &str, answers: &[usize]) -> Vec<String> {
    let (town, content) = (Town::new(4), Content::new(&Town::sources(), &registry()).unwrap());
    assert_eq!(content.dialogue().unwrap().check().unwrap(), []);
    let mut stage = Stage::builder(town.level().unwrap(), content).build().unwrap();
    town.cast(&stage, 0).unwrap();
    let player = stage.add(Entity::player().at(Town::ENTRANCE).fact("gender", "feminine")).unwrap();
    stage.set_locale(locale).and_then(|()| stage.talk(Talk::new(player, stage.find(npc)?))).unwrap();
    let (mut lines, mut answers) = (Vec::new(), answers.iter());
    for _ in 0..200 {
        for event in stage.step(DT).unwrap().events() {
            match event {
                Event::Line(line) => {
                    lines.push(format!("{}: {}", line.name, line.text.replace('\u{a0}', " ")));
                    stage.advance(line.cue).unwrap();
                }
                Event::Menu(menu) => stage.choose(menu.cue, *answers.next().unwrap()).unwrap(),
                Event::TalkEnded { .. } => return lines,
                _ => {}
            }
        }
    }
    panic!("it never ended: {lines:?}");
}

fn assert_says(lines: Vec<String>, expected: &[&str]) {
    assert_eq!(
        lines.iter().filter(|line| expected.contains(&line.as_str())).collect::<Vec<_>>(),
        expected,
        "{lines:#?}"
    );
}

#[test]
fn the_innkeeper_lets_a_room_and_sells_ale_in_both_languages() {
    let answers = [0, 0, 0, 0, 2];
    let english = [
        "Marta: I have 3 rooms free, at €12.50 a night.",
        "Marta: Up the stairs. That leaves you €7.50.",
        "Marta: Here's your 1st.",
        "Marta: Here's your 2nd.",
        "Marta: Mind the step.",
    ];
    assert_says(talk("innkeeper", "en", &answers), &english);
    let russian = [
        "Марта: Добро пожаловать в «Кривой фонарь». Ты, я вижу, устала.",
        "Марта: У меня свободны 3 комнаты, 12,50 € за ночь.",
        "Марта: Вот твоя 2-я кружка.",
    ];
    assert_says(talk("innkeeper", "ru", &answers), &russian);
}

#[test]
fn a_guard_counts_the_cutpurses_and_takes_a_fine_in_both_languages() {
    let english =
        ["Guard: There are 3 cutpurses about. Otherwise, yes.", "Guard: That's a fine of €5.00.", "Guard: Move along."];
    assert_says(talk("guard-1", "en", &[0, 1, 1]), &english);
    let russian = [
        "Стражник: Тут орудуют 3 карманника. А так — спокойно.",
        "Вы: Это я обнажила меч на рынке.",
        "Стражник: За это штраф: 5,00 €.",
    ];
    assert_says(talk("guard-1", "ru", &[0, 1, 1]), &russian);
}
