//! A NATS server of a test's own, on loopback.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub struct Server {
    pub port: u16,
    arguments: Vec<String>,
    store: TempDir,
    process: Option<Child>,
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Server {
    /// A server with JetStream.
    pub fn new() -> Self {
        Self::with(&["-js"])
    }

    pub fn with(arguments: &[&str]) -> Self {
        let arguments = arguments.iter().map(ToString::to_string).collect();
        let mut server = Self { port: free_port(), arguments, store: TempDir::new().unwrap(), process: None };
        server.start();
        server
    }

    pub fn url(&self) -> String {
        format!("nats://127.0.0.1:{}", self.port)
    }

    /// Starts it with all that it had stored, unless it is running.
    pub fn start(&mut self) {
        if self.process.is_some() {
            return;
        }
        let mut command = Command::new("nats-server");
        command
            .args(["-a", "127.0.0.1", "-p", &self.port.to_string(), "-sd"])
            .arg(self.store.path())
            .args(&self.arguments);
        self.process = Some(command.stderr(Stdio::null()).spawn().expect("nats-server must be on the PATH"));
        let greets = || TcpStream::connect(("127.0.0.1", self.port)).is_ok_and(|mut it| it.read(&mut [0; 4]).is_ok());
        let started = Instant::now();
        while !greets() {
            assert!(started.elapsed() < Duration::from_secs(60), "nats-server doesn't start");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Ends it as a crash would.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
