//! A process that is killed, and a disk that is full.

use crate::hamlet::*;
use greenroom::*;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, time::Duration};

const SLOT: &str = "GREENROOM_TEST_SLOT";

/// The test starts itself again as the process that saves.
#[test]
fn a_process_that_is_killed_in_mid_save_leaves_the_last_save_whole() {
    if let Ok(slot) = env::var(SLOT) {
        let mut save = busy().save().unwrap();
        save.attach(&"x".repeat(8 << 20)).unwrap();
        loop {
            save.write(&slot).unwrap();
            println!("saved");
        }
    }
    let (folder, mut rng, hash) =
        (tempfile::tempdir().unwrap(), Rng::new(0, "kills", ""), busy().state_hash().unwrap());
    let slot = folder.path().join("slot.sav");
    for _ in 0..12 {
        let mut command = Command::new(env::current_exe().unwrap());
        let mut child = command
            .args(["killed_in_mid_save", "--nocapture"])
            .env(SLOT, &slot)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        // This sleep waits for nothing: it picks the moment of the kill.
        std::thread::sleep(Duration::from_secs_f32(rng.between(0.0, 0.03)));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(Save::read(&slot).unwrap().state_hash().unwrap(), hash);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/full")]
fn a_full_disk_under_the_trace_is_reported_and_the_game_goes_on() {
    for pace in [trace::Pace::Live, trace::Pace::Lossless] {
        let [mut stage, mut plain] = [busy(), busy()];
        let records = stage.trace().subscribe(trace::Filter::all().kinds(["trace_failed"]));
        stage.trace().write_to("/dev/full", pace).unwrap();
        for _ in 0..200 {
            [&mut stage, &mut plain].into_iter().for_each(|stage| drop(run(stage, 10)));
            if records.recv_timeout(Duration::from_millis(50)).is_some() {
                break;
            }
        }
        assert!(stage.trace().trouble().unwrap().starts_with("/dev/full: can't be written: No space left"));
        assert_eq!(run(&mut stage, 60), run(&mut plain, 60));
        assert!(plain.save().unwrap().write("/dev/full").is_err() && stage.close().is_err());
    }
}
