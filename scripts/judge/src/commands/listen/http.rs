//! Reads one HTTP request. It accepts only a JSON POST that does not come from a web page.

use crate::terminal::clipped;
use httparse::{Request, EMPTY_HEADER};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

pub const BAD_REQUEST: &str = "400 Bad Request";
const MOST_BODY_BYTES: usize = 16 << 20;
const MOST_HEAD_BYTES: usize = 64 << 10;
/// How long a sender may be silent.
const PATIENCE: Duration = Duration::from_secs(5);
/// How an extension's `Origin` starts. A page cannot choose its own, and a program sends none.
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn new(status: &'static str, reason: impl AsRef<str>) -> Refusal {
        Refusal { status, reason: clipped(reason.as_ref()) }
    }
}

/// Waits for the first byte, and tells if none came.
pub fn is_silent(stream: &TcpStream) -> bool {
    stream.set_read_timeout(Some(PATIENCE)).is_err() || !matches!(stream.peek(&mut [0]), Ok(1))
}

/// The body of the request.
pub fn read_json_post(mut stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    let mut received = Vec::new();
    let (start, length) = loop {
        receive(stream, &mut received)?;
        let mut headers = [EMPTY_HEADER; 100];
        let mut request = Request::new(&mut headers);
        let parsed = request.parse(&received);
        match parsed
            .map_err(|error| Refusal::new(BAD_REQUEST, format!("it is not HTTP: {error}")))?
        {
            httparse::Status::Complete(start) => {
                let length = body_length(&request)?;
                // Some senders wait to be asked for a long body.
                if header(&request, "Expect").is_some() {
                    let _ = stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
                }
                break (start, length);
            }
            httparse::Status::Partial if received.len() < MOST_HEAD_BYTES => {}
            httparse::Status::Partial => {
                return Err(Refusal::new(BAD_REQUEST, "its headers are too long"))
            }
        }
    };
    while received.len() < start + length {
        receive(stream, &mut received)?;
    }
    Ok(received[start..start + length].into())
}

fn receive(mut stream: &TcpStream, received: &mut Vec<u8>) -> Result<(), Refusal> {
    let mut piece = [0; 16 << 10];
    let Ok(count @ 1..) = stream.read(&mut piece) else {
        return Err(Refusal::new(BAD_REQUEST, "it ended early"));
    };
    received.extend(&piece[..count]);
    Ok(())
}

/// How long the body is, if the request is one to take.
fn body_length(request: &Request) -> Result<usize, Refusal> {
    if let Some(origin) = header(request, "Origin") {
        if !EXTENSIONS.iter().any(|scheme| origin.starts_with(scheme)) {
            return Err(Refusal::new("403 Forbidden", format!("a web page sent it: {origin}")));
        }
    }
    if request.method != Some("POST") {
        return Err(Refusal::new("405 Method Not Allowed", "it is not a POST"));
    }
    let content_type = header(request, "Content-Type").unwrap_or_default();
    if content_type.split(';').next().map(str::trim) != Some("application/json") {
        return Err(Refusal::new("415 Unsupported Media Type", "it is not application/json"));
    }
    match header(request, "Content-Length").map(|length| length.parse()) {
        Some(Ok(length)) if length <= MOST_BODY_BYTES => Ok(length),
        Some(Ok(_)) => Err(Refusal::new("413 Content Too Large", "it is over 16 MB")),
        _ => Err(Refusal::new("411 Length Required", "it has no valid Content-Length")),
    }
}

/// A header's value, in lower case.
fn header(request: &Request, name: &str) -> Option<String> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).to_lowercase())
}

/// Sends one line. The extension ignores it, so a failure here does not matter.
pub fn reply(mut stream: &TcpStream, status: &str, line: &str) {
    let length = line.len() + 1;
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
         Content-Length: {length}\r\nConnection: close\r\n\r\n"
    );
    let _ = stream.write_all(format!("{head}{line}\n").as_bytes());
    let _ = stream.shutdown(Shutdown::Write);
    // Closing on a body that is not read would reset the connection, and lose the reply.
    let _ = io::copy(&mut stream.take(2 * MOST_BODY_BYTES as u64), &mut io::sink());
}
