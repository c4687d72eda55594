//! What makes some frames longer than others.

use crate::{Target::AtMost, row, town::Game};
use greenroom::glam::Vec3;
use greenroom::{Entity, Obstacle};

/// Calm for five seconds, and then a sword is drawn in every market at once. Twice a second, a cart moves in one market in ten.
pub fn tail() {
    let mut game = Game::full(10_000, 2);
    let markets: Vec<Vec3> = game.town.markets().collect();
    let strangers: Vec<_> =
        markets.iter().map(|&market| game.stage.add(Entity::player().at(market)).unwrap()).collect();
    for frame in 0..1200 {
        for (number, market) in markets.iter().enumerate().step_by(10).filter(|_| frame % 30 == 0) {
            let cart = Obstacle::cuboid(market + Vec3::new(frame as f32 / 60.0 - 10.0, 0.0, 2.5), [2.0, 1.5, 1.0]);
            game.stage.set_obstacle(format!("cart-{number}"), cart).unwrap();
        }
        strangers
            .iter()
            .filter(|_| frame == 300)
            .for_each(|&it| game.stage.set_fact(it, "weapon_drawn", true).unwrap());
        game.step();
    }
    let from = format!(
        "{:.2} against {:.2} ms, at worst {:.2}; {} reflexes; {game}",
        game.at(0.99),
        game.at(0.5),
        game.at(1.0),
        game.stage.summary().reflex.count
    );
    row("p99 against p50, with carts and an alarm in every ward", game.at(0.99) / game.at(0.5), AtMost(2.0), &from);
}

pub fn ring() {
    let mut games = [(); 2].map(|()| Game::full(10_000, 1));
    games[1].stage.trace().keep(100_000);
    (0..300).for_each(|_| games.iter_mut().for_each(Game::step));
    let [off, on] = &games;
    row(
        "Time with the ring buffer against without",
        on.mean() / off.mean(),
        AtMost(1.1),
        &format!("{on} against {:.2} ms", off.mean()),
    );
}
