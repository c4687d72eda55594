//! Looks at what a server has stored, adds to it, and damages what is on its way.

use crate::server::Server;
use async_nats::HeaderMap;
use async_nats::jetstream::{self, Context};
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

fn with_context<R>(server: &Server, work: impl AsyncFnOnce(Context) -> R) -> R {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async { work(jetstream::new(async_nats::connect(server.url()).await.unwrap())).await })
}

/// Each message in a zone's log, as the end of its subject and its bytes.
pub fn log(server: &Server, zone: u32) -> Vec<(String, Vec<u8>)> {
    with_context(server, async |context| {
        let stream = context.get_stream(format!("greenroom-world-{zone}")).await.unwrap();
        let state = &stream.cached_info().state;
        let mut messages = Vec::new();
        for sequence in state.first_sequence..=state.last_sequence {
            if let Ok(message) = stream.get_raw_message(sequence).await {
                messages.push((message.subject.splitn(5, '.').last().unwrap().to_owned(), message.payload.to_vec()));
            }
        }
        messages
    })
}

/// Adds a message to a zone's log, which is created if need be.
pub fn append(server: &Server, zone: u32, subject: &str, bytes: &[u8]) {
    with_context(server, async |context| {
        let subjects = vec![format!("greenroom.world.log.{zone}.>")];
        let config =
            jetstream::stream::Config { name: format!("greenroom-world-{zone}"), subjects, ..Default::default() };
        context.get_or_create_stream(config).await.unwrap();
        context
            .publish(format!("greenroom.world.log.{zone}.{subject}"), bytes.to_vec().into())
            .await
            .unwrap()
            .await
            .unwrap();
    });
}

/// Sends zone 1 an update from zone 2.
pub fn send_update(server: &Server, headers: &[(&str, &str)], bytes: &[u8]) {
    with_context(server, async |context| {
        let mut map = HeaderMap::new();
        for (name, value) in headers {
            map.insert(*name, *value);
        }
        let client = context.client();
        client.publish_with_headers("greenroom.world.update.1.2", map, bytes.to_vec().into()).await.unwrap();
        client.flush().await.unwrap();
    });
}

/// Stands between zones and their server, and flips a bit in some of the hand-overs.
pub struct DamagingProxy {
    pub url: String,
    /// How many more to damage on the way to the server, and on the way from it.
    pub damage: [Arc<AtomicU32>; 2],
}

impl DamagingProxy {
    pub fn new(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { url: format!("nats://{}", listener.local_addr().unwrap()), damage: Default::default() };
        let (port, damage) = (server.port, proxy.damage.clone());
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(("127.0.0.1", port)) else { return };
                let [up, down] = damage.clone();
                pass_on(client.try_clone().unwrap(), server.try_clone().unwrap(), up);
                pass_on(server, client, down);
            }
        });
        proxy
    }
}

fn pass_on(mut from: TcpStream, mut to: TcpStream, damage: Arc<AtomicU32>) {
    to.set_nodelay(true).unwrap();
    std::thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            let bytes = &mut buffer[..count];
            if let Some(at) = bytes.windows(64).position(|window| window.starts_with(b"greenroom batch"))
                && damage.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)).is_ok()
            {
                bytes[at + 60] ^= 1;
            }
            if to.write_all(bytes).is_err() {
                break;
            }
        }
        let _ = to.shutdown(Shutdown::Both);
    });
}
