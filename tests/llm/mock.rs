//! A server on loopback that does as a test says.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::{sync::Arc, thread};

pub const HEAD: &str = "HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n";

pub fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

/// Starts a server, and returns its address. `answer` is given each request's head and body.
pub fn serve(answer: impl Fn(&str, &mut TcpStream) -> io::Result<()> + Send + Sync + 'static) -> String {
    let ((listener, address), answer) = (listen(), Arc::new(answer));
    thread::spawn(move || {
        for mut connection in listener.incoming().flatten() {
            let answer = answer.clone();
            thread::spawn(move || read_request(&connection).and_then(|request| answer(&request, &mut connection)));
        }
    });
    address
}

pub fn respond(connection: &mut TcpStream, status: u16, body: &str) -> io::Result<()> {
    write!(connection, "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len())
}

/// One piece of an answer, in the form that the request's route calls for. The last has a `reason`.
pub fn piece(request: &str, text: &str, reason: Option<&str>) -> String {
    if request.starts_with("POST /api/chat ") {
        format!(
            "{}\n",
            serde_json::json!({ "message": { "content": text }, "done": reason.is_some(), "done_reason": reason })
        )
    } else {
        format!(
            ": ping\r\ndata: {}\r\n\r\n",
            serde_json::json!({ "choices": [{ "delta": { "content": text }, "finish_reason": reason }] })
        )
    }
}

fn read_request(connection: &TcpStream) -> io::Result<String> {
    let (mut reader, mut request) = (BufReader::new(connection), String::new());
    while !request.ends_with("\r\n\r\n") && reader.read_line(&mut request)? > 0 {}
    let length = request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap_or(0);
    reader.take(length).read_to_string(&mut request)?;
    Ok(request)
}

/// An address that nothing listens on.
pub fn vacant() -> String {
    listen().1
}
