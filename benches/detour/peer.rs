//! Building `peer.cpp`, and talking to it.

use crate::Result;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use tempfile::TempDir;

const SOURCES: [(&str, &str); 4] = [
    ("peer.h", include_str!("peer.h")),
    ("peer.cpp", include_str!("peer.cpp")),
    ("tile_cache.h", include_str!("tile_cache.h")),
    ("tile_cache.cpp", include_str!("tile_cache.cpp")),
];

/// The compiled peer.
pub struct Program(TempDir);

impl Program {
    pub fn compile() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        for (name, text) in SOURCES {
            std::fs::write(folder.path().join(name), text)?;
        }
        let status = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()))
            .current_dir(&folder)
            .args(["-std=c++17", "-O2", "-I/usr/include/recastnavigation", "peer.cpp", "tile_cache.cpp", "-o", "peer"])
            .args(["-lRecast", "-lDetourCrowd", "-lDetourTileCache", "-lDetour"])
            .status()
            .map_err(|error| format!("can't run the C++ compiler: {error}"))?;
        if status.success() {
            Ok(Self(folder))
        } else {
            Err("the peer didn't build. Is librecast-dev installed?".into())
        }
    }

    pub fn start(&self) -> Result<Peer> {
        let mut child =
            Command::new(self.0.path().join("peer")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (requests, replies) = child.stdin.take().zip(child.stdout.take()).ok_or("the peer has no pipes")?;
        Ok(Peer { child, requests, replies: BufReader::new(replies) })
    }
}

/// A running peer. It times its own work, so the pipe isn't counted.
pub struct Peer {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Peer {
    pub fn ask(&mut self, word: &str, numbers: impl IntoIterator<Item = f32>) -> Result<Vec<f32>> {
        let numbers: Vec<_> = numbers.into_iter().map(|number| number.to_string()).collect();
        self.requests.write_all(format!("{word} {} {}\n", numbers.len(), numbers.join(" ")).as_bytes())?;
        let mut line = String::new();
        if self.replies.read_line(&mut line)? == 0 {
            return Err(format!("the peer died on `{word}`").into());
        }
        line.split_whitespace().map(|number| Ok(number.parse()?)).collect()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
