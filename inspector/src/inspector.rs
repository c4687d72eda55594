use crate::pages::{Desk, GameLink};
use crate::{TraceFile, server};
use greenroom_agents::{Error, Handle, Result, film::Remote};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::{io, thread};

/// The inspector's server, on a thread of its own.
///
/// It runs until its stage closes or it is [stopped](Self::stop), so this value needn't be kept.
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
    game: Option<GameLink>,
}

impl Inspector {
    /// Attaches to a stage, which is traced and filmed from now on. That never changes its hash.
    ///
    /// # Errors
    /// When no port or thread can be had.
    pub fn attach(stage: &Handle) -> Result<Self> {
        Self::builder().attach(stage)
    }

    /// Starts choosing where it listens.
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

    /// Stops the server, frees its port, and gives the stage its own time back.
    pub fn stop(self) {
        let _ = self.stop.send(());
        self.wait();
    }

    /// Blocks until its stage has closed. For a file, that is never.
    pub fn wait(self) {
        let _ = self.thread.join();
    }
}

impl InspectorBuilder {
    /// On this port. 0 is any that is free.
    pub fn port(mut self, port: u16) -> Self {
        self.address.set_port(port);
        self
    }

    /// On this address, such as `0.0.0.0` for a game on another device. Nothing is encrypted, so do that only on a
    /// network that you trust.
    pub fn listen_on(mut self, address: impl Into<IpAddr>) -> Self {
        self.address.set_ip(address.into());
        self
    }

    #[doc(hidden)]
    pub fn game(self, game: GameLink) -> Self {
        Self { game: Some(game), ..self }
    }

    /// As [`Inspector::attach`].
    ///
    /// # Errors
    /// When the port is in use, or no thread can be had.
    pub fn attach(self, stage: &Handle) -> Result<Inspector> {
        let listener = self.bind()?;
        start(listener, Desk::live(Remote::new(stage), self.game))
    }

    /// Shows a trace file.
    ///
    /// # Errors
    /// As [`attach`](Self::attach).
    pub fn view(self, file: TraceFile) -> Result<Inspector> {
        start(self.bind()?, Desk::of(file))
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

fn start(listener: TcpListener, desk: Desk) -> Result<Inspector> {
    let failed = |error: &dyn std::error::Error| Error::Invalid(format!("the inspector can't start: {error}"));
    let (mut address, mut secret) = (listener.local_addr().map_err(|error| failed(&error))?, [0; 16]);
    getrandom::fill(&mut secret).map_err(|error| failed(&error))?;
    let guard =
        server::Guard { token: format!("{:032x}", u128::from_le_bytes(secret)), is_local: address.ip().is_loopback() };
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            std::net::Ipv6Addr::LOCALHOST.into()
        });
    }
    let (url, (stop, stopped)) = (format!("http://{address}/?token={}", guard.token), flume::bounded(1));
    let thread = thread::Builder::new().name("greenroom-inspector".to_owned()).spawn(move || {
        if let Err(error) = server::serve(listener, guard, desk, &stopped) {
            tracing::error!(target: "greenroom", "the inspector has stopped: {error}");
        }
    });
    Ok(Inspector { url, stop, thread: thread.map_err(Error::Thread)? })
}
