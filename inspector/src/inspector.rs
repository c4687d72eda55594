//! Starting and stopping the inspector's server.

use crate::api::Session;
use crate::game_link::GameLink;
use crate::server;
use crate::trace_file::TraceFile;
use greenroom_agents::{Error, Handle, Result, internal::RemoteControl};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::{io, thread};

/// The inspector's server, on a thread of its own.
///
/// The server runs until its stage closes or it is [stopped](Self::stop), so this value needn't be kept.
///
/// ```no_run
/// # fn game(stage: &greenroom_agents::Stage) -> greenroom_agents::Result<()> {
/// greenroom_inspector::Inspector::attach(stage)?.open_browser();
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Inspector {
    url: String,
    stop: flume::Sender<()>,
    thread: thread::JoinHandle<()>,
}

/// Where an [`Inspector`] listens. By default that is any free port on this machine's loopback.
#[derive(Debug)]
#[must_use]
pub struct InspectorBuilder {
    address: SocketAddr,
    /// Lets the page play a game, as in the demo. `internal::with_game` sets it.
    pub(crate) game: Option<GameLink>,
}

impl Inspector {
    /// Attaches to a [`Stage`](greenroom_agents::Stage), which derefs to the `Handle` that this takes. From now on the stage
    /// records what happens, and copies out where NPCs are and what they think. That never changes what they do.
    ///
    /// # Errors
    /// When no port or thread can be had.
    pub fn attach(stage: &Handle) -> Result<Self> {
        Self::builder().attach(stage)
    }

    /// Returns a builder, for choosing where the inspector listens.
    pub fn builder() -> InspectorBuilder {
        InspectorBuilder { address: (Ipv4Addr::LOCALHOST, 0).into(), game: None }
    }

    /// The page's address. It holds the token, so whoever has it can read the trace, pause the game and use its console.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Opens the page in the default browser. If that fails, it warns through `tracing`.
    pub fn open_browser(&self) {
        if let Err(error) = open::that_detached(&self.url) {
            tracing::warn!(target: "greenroom", "no browser can be opened ({error}), so open the page yourself");
        }
    }

    /// Stops the server and frees its port. A stage that the page has paused or slowed runs normally again.
    pub fn stop(self) {
        let _ = self.stop.send(());
        self.wait();
    }

    /// Blocks until the stage has closed. For a trace file, that is never.
    pub fn wait(self) {
        let _ = self.thread.join();
    }
}

impl InspectorBuilder {
    /// Listens on this port. 0 means any that is free.
    pub fn port(mut self, port: u16) -> Self {
        self.address.set_port(port);
        self
    }

    /// Listens on this address, such as `0.0.0.0` for a game on another device. Nothing is encrypted, so do that only
    /// on a network that you trust.
    pub fn listen_on(mut self, address: impl Into<IpAddr>) -> Self {
        self.address.set_ip(address.into());
        self
    }

    /// Attaches to a stage, as [`Inspector::attach`] does.
    ///
    /// # Errors
    /// When the port is in use, or no thread can be had.
    pub fn attach(self, stage: &Handle) -> Result<Inspector> {
        let listener = self.bind()?;
        start(listener, Session::live(RemoteControl::new(stage), self.game))
    }

    /// Shows a trace file.
    ///
    /// # Errors
    /// When the port is in use, or no thread can be had.
    pub fn view(self, file: TraceFile) -> Result<Inspector> {
        start(self.bind()?, Session::of_file(file))
    }

    fn bind(&self) -> Result<TcpListener> {
        TcpListener::bind(self.address).map_err(|error| {
            Error::Invalid(match error.kind() {
                io::ErrorKind::AddrInUse => {
                    format!("port {} is in use by another program. Choose another, or 0 for any", self.address.port())
                }
                _ => format!("the inspector can't listen on {}: {error}", self.address),
            })
        })
    }
}

/// Makes a random token, and serves the page on a new thread.
fn start(listener: TcpListener, session: Session) -> Result<Inspector> {
    let failed = |error: &dyn std::error::Error| Error::Invalid(format!("the inspector can't start: {error}"));
    let mut address = listener.local_addr().map_err(|error| failed(&error))?;
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| failed(&error))?;
    // A server that listens only on this machine also refuses requests that name any other host.
    let guard =
        server::Guard { token: format!("{:032x}", u128::from_le_bytes(secret)), is_local: address.ip().is_loopback() };
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
    }
    let url = format!("http://{address}/?token={}", guard.token);
    let (stop, stopped) = flume::bounded(1);
    let thread = thread::Builder::new().name("greenroom-inspector".to_owned()).spawn(move || {
        if let Err(error) = server::serve(listener, guard, session, &stopped) {
            tracing::error!(target: "greenroom", "the inspector has stopped: {error}");
        }
    });
    Ok(Inspector { url, stop, thread: thread.map_err(Error::Thread)? })
}
