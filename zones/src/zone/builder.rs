//! Starts a zone: as a new one, or in the place of the process that ran it before.

use super::handle::Zone;
use super::saving::encode_attachment;
use crate::error::{Result, ZoneError};
use crate::event::ZoneEvent;
use crate::map::ZoneMap;
use crate::messages::{Batch, Build};
use crate::network::{Link, LinkSettings, Stored};
use crate::state::ZoneState;
use async_nats::ConnectOptions;
use greenroom_agents::internal::zones::{ZonePort, content_of};
use greenroom_agents::{Save, Stage, StageBuilder};
use greenroom_world::BodyKind;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// The settings of a [`Zone`]. Each has a working default.
#[must_use]
pub struct ZoneBuilder {
    map: ZoneMap,
    number: u32,
    world: String,
    game_version: String,
    save_every: Duration,
    start: Option<Save>,
    options: ConnectOptions,
}

impl Zone {
    /// Starts setting up the zone that has this number on the map.
    pub fn builder(map: ZoneMap, number: u32) -> ZoneBuilder {
        ZoneBuilder {
            map,
            number,
            world: "world".to_owned(),
            game_version: "unnamed".to_owned(),
            save_every: Duration::from_secs(10),
            start: None,
            options: ConnectOptions::new(),
        }
    }
}

impl ZoneBuilder {
    /// The world's name, which keeps it apart from others on the server. It has up to 64 letters, digits, `-` and `_`, and is `world` by
    /// default.
    pub fn world(self, name: impl Into<String>) -> Self {
        Self { world: name.into(), ..self }
    }

    /// Names the game's own build. Zones exchange nothing unless they agree on it, as on the content, the map and Greenroom's version.
    pub fn game_version(self, version: impl Into<String>) -> Self {
        Self { game_version: version.into(), ..self }
    }

    /// How often the zone is saved, on the wall clock. A crash loses what has happened inside the zone since. 10 seconds by default.
    pub fn save_every(self, save_every: Duration) -> Self {
        Self { save_every, ..self }
    }

    /// A save of the whole world, for a new zone to start from. Give each zone the same one. A zone keeps the NPCs, the dead and the players on its
    /// own ground, and every prop.
    pub fn start_from(self, save: Save) -> Self {
        Self { start: Some(save), ..self }
    }

    /// The settings of the connection, such as credentials and TLS.
    pub fn options(self, options: ConnectOptions) -> Self {
        Self { options, ..self }
    }

    /// Connects to the NATS server at `url`, takes the zone over from any process that runs it, and makes its stage. That goes on from the
    /// zone's last save if the server has one. Only this call and [`Zone::leave`] wait for the network.
    ///
    /// # Errors
    /// When a setting is wrong, the server can't be used, a running neighbour plays another game, or the zone's save can't be loaded.
    pub fn join(self, url: &str, stage: StageBuilder) -> Result<(Zone, Stage)> {
        let Self { map, number, world, game_version, save_every, start, options } = self;
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if !((1..=64).contains(&world.len()) && world.chars().all(is_plain)) {
            return Err(ZoneError::Invalid(format!(
                "the world's name {world:?} must be 1 to 64 letters, digits, `-` and `_`"
            )));
        }
        let map = map.checked()?;
        let borders = map.borders(number)?;
        let content = content_of(&stage).clone();
        // It goes in a header, which is one line of ASCII.
        let game = game_version.trim().escape_default().take(200).collect::<String>().trim_end().to_owned();
        let build = Arc::new(Build::new(
            if game.is_empty() { "unnamed".to_owned() } else { game },
            &content,
            borders.fingerprint,
        ));
        let neighbours: Vec<u32> = borders.neighbours().collect();
        let settings = LinkSettings {
            url: url.to_owned(),
            options,
            world,
            zone: number,
            neighbours: neighbours.clone(),
            build: build.clone(),
        };
        let (link, Stored { term, save, batches, warnings }) = Link::open(settings)?;

        let (stage, state, attachment) = match (save, &start) {
            (Some(save), _) if save.state.map != borders.fingerprint => {
                let cause = "it was saved with another map of the zones. Use that map, or give the world another name";
                return Err(ZoneError::BadLog { zone: number, cause: cause.to_owned() });
            }
            (Some(save), _) => (stage.load(&Save::from_bytes(&save.stage)?)?, save.state, Some(save.attachment)),
            (None, Some(start)) => (stage.load(start)?, ZoneState::default(), None),
            (None, None) => (stage.build()?, ZoneState::default(), None),
        };
        let mut zone = Zone {
            number,
            build,
            content,
            link,
            term,
            stored: attachment.is_some().then(|| state.received.clone()),
            state: ZoneState { map: borders.fingerprint, ..state },
            next_attachment: attachment.clone().map_or_else(|| encode_attachment(&()), Ok)?,
            attachment,
            borders,
            neighbours: neighbours.iter().map(|&zone| (zone, Default::default())).collect(),
            shown: Default::default(),
            mirrors: Default::default(),
            travellers: Default::default(),
            released: Vec::new(),
            save_every,
            saved_at: None,
            is_saving: false,
            now: stage.snapshot().time(),
            updated_at: None,
            swept_at: None,
            was_connected: true,
            has_sent_end: false,
            events: warnings.into_iter().map(ZoneEvent::Warning).collect(),
            has_failed: false,
        };
        let port = ZonePort(&stage);
        let was_zone = port.join(number, zone.borders.zones)?;
        if !was_zone {
            zone.keep_own_share(port, &map)?;
        }
        zone.recover(port, &batches)?;
        Ok((zone, stage))
    }
}

impl Zone {
    /// Gives up the NPCs and the players that a save of the whole world has on other zones' ground.
    fn keep_own_share(&mut self, port: ZonePort, map: &ZoneMap) -> Result<()> {
        let mut released = Vec::new();
        for (id, kind, place) in port.places()? {
            let is_own = kind == BodyKind::Prop || map.zone_at(place) == Some(self.number);
            // A waiting command may have despawned it.
            let Some(identity) = port.identity(id).ok().filter(|_| !is_own) else { continue };
            if let Some(neighbour) = self.borders.nearest_neighbour(place) {
                self.state.whereabouts.insert(identity.clone(), (neighbour, self.now));
            }
            released.extend(port.release(identity)?);
        }
        Ok(port.remove_mirrors(released)?)
    }

    /// Gives up the NPCs that left and the entities that were released after the save was made.
    fn recover(&mut self, port: ZonePort, batches: &[Batch]) -> Result<()> {
        let mut released = Vec::new();
        for batch in batches {
            for entity in self.state.recover(batch, self.now).into_iter().chain(&batch.released) {
                released.extend(port.release(entity.clone())?);
            }
        }
        Ok(port.remove_mirrors(released)?)
    }
}

impl fmt::Debug for ZoneBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ZoneBuilder").field("world", &self.world).field("number", &self.number).finish_non_exhaustive()
    }
}
