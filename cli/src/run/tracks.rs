//! `--tracks`, which writes where each NPC and player is in each frame.

use anyhow::{Context, Result};
use greenroom_agents::Frame;
use greenroom_world::{BodyKind, Snapshot, glam::Vec3};
use serde::Serialize;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(Serialize)]
struct Row<'a> {
    frame: u64,
    time: f64,
    name: &'a str,
    position: Vec3,
    velocity: Vec3,
    facing: Vec3,
}

pub struct TrackFile {
    path: PathBuf,
    file: BufWriter<File>,
}

impl TrackFile {
    pub fn create(path: &Path) -> Result<Self> {
        let file = File::create(path).with_context(|| unwritable(path))?;
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file) })
    }

    /// Writes a frame. `world` is its snapshot, which doesn't have its motions yet.
    pub fn add(&mut self, frame: &Frame, world: &Snapshot) -> Result<()> {
        let motions = frame.motions();
        for body in
            world.bodies().filter(|body| matches!(body.kind, BodyKind::Npc | BodyKind::Player) && !body.is_mirror)
        {
            let mut row = Row {
                frame: frame.number(),
                time: frame.time(),
                name: world.name(body.id).map_or("", |name| name),
                position: body.position,
                velocity: body.velocity,
                facing: body.facing,
            };
            if let Ok(at) = motions.binary_search_by_key(&body.id, |motion| motion.npc) {
                row.position = motions[at].position;
                row.velocity = motions[at].velocity;
                row.facing = motions[at].facing;
            }
            serde_json::to_writer(&mut self.file, &row).with_context(|| unwritable(&self.path))?;
            writeln!(self.file).with_context(|| unwritable(&self.path))?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.file.flush().with_context(|| unwritable(&self.path))
    }
}

fn unwritable(path: &Path) -> String {
    format!("{}: can't be written", path.display())
}
