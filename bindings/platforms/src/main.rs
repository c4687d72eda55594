//! Runs one check, on the files in the current folder.

use std::error::Error;
use std::fs;

const USAGE: &str = "usage: check-platform record | replay NAME | load SAVE... | scenarios | crowd | time";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let level = || Ok::<_, Box<dyn Error>>(platforms::bake(&fs::read("level.glb")?)?);
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["record"] => platforms::record(level()?)?.write("game.rec")?,
        ["replay", name] => {
            let (hash, save) = platforms::replay(level()?, &fs::read("game.rec")?)?;
            fs::write(format!("{name}.sav"), save)?;
            println!("hash {name} {hash:016x}");
        }
        ["load", ref saves @ ..] => {
            let level = level()?;
            for save in saves {
                println!("{:016x}", platforms::go_on(level.clone(), &fs::read(save)?)?);
            }
        }
        ["scenarios"] => println!("{}", platforms::scenario_hashes()?),
        ["crowd"] => platforms::write_crowd()?,
        ["time"] => println!("{}", platforms::time_frames()?),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
