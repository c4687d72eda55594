//! What `greenroom zone` adds to a run: joining the other zones, keeping pace with them, and ending together.

use super::args::{Args, ZoneOptions};
use super::zone_map::share_out;
use crate::interrupt;
use crate::messages::note;
use crate::report::ZoneTotals;
use crate::scene::Scene;
use anyhow::{Context, Result, bail};
use greenroom_agents::internal::zones::ZonePort;
use greenroom_agents::{Frame, Stage};
use greenroom_scenarios::{DT, Script};
use greenroom_world::internal::text::{self, printable};
use greenroom_zones::{ConnectOptions, Zone, ZoneError, ZoneEvent};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// A zone that is this far ahead of a neighbour begins to slow down, and at the second figure it keeps to the wall clock. Simulated seconds.
const LEAD: [f64; 2] = [0.05, 0.5];
/// How long a zone that has played its frames waits for a neighbour that is away.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long a neighbour may take to turn up before the user is told.
const LATE: Duration = Duration::from_secs(5);

pub struct ZoneRun {
    zone: Zone,
    game: String,
    /// The frame after which this run of the world began, in this process or in one that it has replaced.
    began_at: u64,
    is_resumed: bool,
    last_frame_at: Instant,
    /// The neighbours that have been there.
    met: Vec<u32>,
    /// When this process joined, until it has told of the neighbours that haven't turned up.
    joined_at: Option<Instant>,
}

/// What is stored with each of the zone's saves, and so must stay readable.
#[derive(Serialize, Deserialize)]
struct Attachment<Text, S> {
    game: Text,
    script: S,
    /// `None` once the zones have ended together, so that the next process begins another run.
    began_at: Option<u64>,
}

impl ZoneRun {
    /// Replaces a stage that has the whole scenario with this zone's. That goes on from the zone's last save, if the server has one.
    pub fn join(options: &ZoneOptions, args: &Args, stage: &mut Stage, scene: &mut Scene) -> Result<Self> {
        if options.zone > options.of {
            bail!("there is no zone {} of {}: they count from 1", options.zone, options.of);
        }
        if matches!(scene.script, Script::Standoff(_) | Script::Horde(_) | Script::Colony(_)) {
            bail!("`{}` can't be played in zones, because its game needs every NPC in one process", scene.scenario);
        }
        if !std::mem::take(&mut scene.expectations).is_empty() {
            note("`must` and `must_not` aren't judged, because a zone sees only a part of the scenario".to_owned())?;
        }
        let game = game_name(scene);
        let world = options.world.clone().unwrap_or_else(|| format!("{game}-zones{}", options.of));
        let builder = Zone::builder(share_out(scene, options.of)?, options.zone).world(world);
        let builder = builder.game_version(format!("{game} on level {:016x}", scene.level.fingerprint()));
        let builder =
            builder.save_every(options.save_every).options(connect_options(options)?).start_from(stage.save()?);
        let zone;
        (zone, *stage) =
            builder.join(&options.nats, args.options.builder(scene.level.clone(), scene.sources.as_ref())?)?;

        let frame = stage.snapshot().frame();
        let mut began_at = None;
        if !zone.is_new() {
            let saved: Attachment<String, Script> = zone.attachment()?;
            if saved.game != game {
                bail!(
                    "that world was begun as {}, and this is {game}. Give it another --world",
                    printable(&saved.game)
                );
            }
            note(format!(
                "zone {} goes on from its save of frame {frame}. Another --world would begin afresh",
                options.zone
            ))?;
            scene.script = saved.script;
            began_at = saved.began_at;
        } else if let Script::File(script) = &mut scene.script {
            script.keep_players(|player| ZonePort(stage).identity(player).is_ok());
        }
        let is_resumed = began_at.is_some();
        Ok(Self {
            zone,
            game,
            began_at: began_at.unwrap_or(frame),
            is_resumed,
            last_frame_at: Instant::now(),
            met: Vec::new(),
            joined_at: Some(Instant::now()),
        })
    }

    /// Whether this process has taken over in the middle of a run.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// How many of the run's frames the processes before this one have played.
    pub fn frames_played(&self, stage: &Stage) -> u64 {
        if self.is_resumed { stage.snapshot().frame().saturating_sub(self.began_at) } else { 0 }
    }

    /// Waits before a frame, so that the zones' clocks stay together. A zone never runs slower than the wall clock for that.
    pub fn pace(&mut self, stage: &Stage, is_realtime: bool) {
        let now = stage.snapshot().time();
        let playing = || self.zone.neighbours().filter(|neighbour| !neighbour.has_finished);
        let lead = playing().map(|it| if it.is_present { now - it.time } else { f64::INFINITY }).fold(0.0, f64::max);
        // One that has taken over from a crash has time to make up.
        let is_behind = self.zone.neighbours().any(|it| it.is_present && it.time - now > LEAD[1]);
        let share = match (is_behind, is_realtime) {
            (true, _) => 0.0,
            (false, true) => 1.0,
            (false, false) => ((lead - LEAD[0]) / (LEAD[1] - LEAD[0])).clamp(0.0, 1.0).powi(2),
        };
        let due = self.last_frame_at + Duration::from_secs_f64(share * f64::from(DT));
        sleep(due.saturating_duration_since(Instant::now()));
        // What a sleep has overshot is made up for in the next frame.
        self.last_frame_at = due.max(Instant::now() - Duration::from_secs_f32(DT));
    }

    pub fn sync(&mut self, stage: &Stage, frame: &Frame, script: &Script) -> Result<()> {
        let attachment = Attachment { game: &self.game, script, began_at: Some(self.began_at) };
        let events = self.zone.sync_with(stage, frame, &attachment)?;
        self.tell(events)
    }

    /// Waits until the neighbours have played their frames too, and saves. After Ctrl-C it only saves.
    pub fn finish(mut self, stage: &Stage, script: &Script) -> Result<ZoneTotals> {
        let game = self.game.clone();
        let mut attachment = Attachment { game, script, began_at: Some(self.began_at) };
        let mut all_there_at = Instant::now();
        while !self.zone.has_finished() && !interrupt::is_interrupted() {
            let events = self.zone.try_finish(stage, &attachment)?;
            self.tell(events)?;
            let away = self.zone.neighbours().find(|neighbour| !neighbour.is_present && !neighbour.has_finished);
            match away {
                None => all_there_at = Instant::now(),
                Some(away) if all_there_at.elapsed() > PATIENCE => {
                    self.zone.leave_with(stage, &attachment)?;
                    bail!(
                        "zone {} has been away for a minute. This zone is saved: start both again, and they will end together",
                        away.zone
                    );
                }
                Some(_) => {}
            }
            sleep(Duration::from_millis(5));
        }
        let zone = self.zone;
        attachment.began_at.take_if(|_| zone.has_finished());
        let totals =
            ZoneTotals { zone: zone.number(), sent: zone.sent(), received: zone.received(), npcs: zone.npcs(stage) };
        zone.leave_with(stage, &attachment)?;
        Ok(totals)
    }

    /// Tells of trouble on standard error. The narration has who comes and goes.
    fn tell(&mut self, events: Vec<ZoneEvent>) -> Result<()> {
        for event in events {
            match event {
                ZoneEvent::Left { .. } | ZoneEvent::Arrived { .. } | ZoneEvent::Saved { .. } => {}
                ZoneEvent::NeighbourPresent(zone) if !self.met.contains(&zone) => self.met.push(zone),
                // Zones that are started at the same moment find it out only now.
                ZoneEvent::Mismatch { zone, difference } if self.met.is_empty() => {
                    return Err(ZoneError::Mismatch { zone, difference }.into());
                }
                event => note(event.to_string())?,
            }
        }
        if self.joined_at.take_if(|joined_at| joined_at.elapsed() > LATE).is_some() {
            for missing in self.zone.neighbours().filter(|it| !self.met.contains(&it.zone) && !it.has_finished) {
                note(format!("zone {} hasn't joined yet, so travellers wait at its border", missing.zone))?;
            }
        }
        Ok(())
    }
}

/// Names the scenario with its size and its seed, in the characters that a world's name may have.
fn game_name(scene: &Scene) -> String {
    let stem = Path::new(&scene.scenario).file_stem().unwrap_or_default().to_string_lossy();
    let stem: String = stem.chars().take(16).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    format!("{stem}-npcs{}-seed{}", scene.npcs, scene.seed)
}

fn connect_options(options: &ZoneOptions) -> Result<ConnectOptions> {
    let mut connect = ConnectOptions::new();
    if let Some(file) = &options.nats_creds {
        let credentials = text::read(file).with_context(|| file.display().to_string())?;
        connect = with_credentials(&credentials)
            .with_context(|| format!("{}: it is no NATS credentials file", file.display()))?;
    }
    if let Some(file) = &options.nats_ca {
        std::fs::metadata(file).with_context(|| file.display().to_string())?;
        connect = connect.add_root_certificates(file.clone()).require_tls(true);
    }
    Ok(connect)
}

/// Returns no error, because the reader's own could quote the key.
fn with_credentials(text: &str) -> Option<ConnectOptions> {
    // The reader needs each line to end at once in a newline, which a file that has been pasted may lack.
    let lines: String = text.lines().flat_map(|line| [line.trim(), "\n"]).collect();
    ConnectOptions::with_credentials(&lines).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_are_read_with_stray_spaces_and_without_a_last_newline() {
        // The key is all zeros.
        let lines = [
            "-----BEGIN NATS USER JWT-----",
            "eyJ0eXAiOiJKV1QifQ.eyJzdWIiOiJ4In0.c2ln",
            "------END NATS USER JWT------",
            "-----BEGIN USER NKEY SEED-----",
            "SUAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAEQ",
            "------END USER NKEY SEED------",
        ];
        assert!(with_credentials(&lines.join("\n")).is_some());
        assert!(with_credentials(&lines.join("  \r\n")).is_some());
        assert!(with_credentials(&lines[..3].join("\n")).is_none());
    }
}
