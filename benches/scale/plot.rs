//! Frame time against the number of NPCs, with both axes logarithmic.

const COLOURS: [&str; 2] = ["#c2571a", "#1a7f5a"];

pub fn frame_times(lines: [(&str, &[(f64, f64)]); 2]) -> String {
    let (x, y) = (|npcs: f64| 70.0 + (npcs.log10() - 3.0) * 230.0, |millis: f64| 300.0 - (millis.log10() + 1.0) * 70.0);
    let text = |x: f64, y: f64, rest: &str, words: &str| format!("<text x='{x:.0}' y='{y:.0}' {rest}>{words}</text>\n");
    let rule = |y: f64, rest: &str| format!("<path d='M70 {y:.0}H530' {rest}/>\n");
    let mut svg =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 345' font-family='sans-serif' font-size='12'>\n"
            .to_owned();
    svg += "<rect width='640' height='345' fill='white'/>\n";
    for millis in [0.1, 1.0, 10.0, 100.0, 1000.0] {
        svg += &(rule(y(millis), "stroke='#ddd'")
            + &text(62.0, y(millis) + 4.0, "text-anchor='end'", &format!("{millis} ms")));
    }
    svg += &(rule(y(16.7), "stroke='#888' stroke-dasharray='4'")
        + &text(74.0, y(16.7) - 4.0, "fill='#666'", "60 frames a second"));
    svg += &text(300.0, 338.0, "text-anchor='middle'", "NPCs in the town, on one thread");
    lines[0].1.iter().for_each(|&(npcs, _)| svg += &text(x(npcs), 318.0, "text-anchor='middle'", &npcs.to_string()));
    for ((name, points), colour) in lines.into_iter().zip(COLOURS) {
        let (path, fill) = (
            points.iter().map(|&(npcs, millis)| format!("{:.0},{:.0} ", x(npcs), y(millis))),
            format!("fill='{colour}'"),
        );
        svg += &format!(
            "<polyline points='{}' fill='none' stroke='{colour}' stroke-width='2'/>\n",
            path.collect::<String>()
        );
        points.iter().for_each(|&(npcs, millis)| {
            svg += &format!("<circle cx='{:.0}' cy='{:.0}' r='3' {fill}/>\n", x(npcs), y(millis))
        });
        points
            .last()
            .into_iter()
            .for_each(|&(npcs, millis)| svg += &text(x(npcs) + 10.0, y(millis) + 4.0, &fill, name));
    }
    svg + "</svg>\n"
}
