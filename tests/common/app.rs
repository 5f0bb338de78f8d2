//! A running `inquest serve`, and plain HTTP to it.

use super::Scratch;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

pub struct App {
    child: Child,
    pub link: String,
    pub host: String,
    pub token: String,
}

pub struct Page {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: String,
}

impl App {
    pub fn serve(scratch: &Scratch) -> Self {
        let mut child = scratch.command(&["serve", "--no-open"]).spawn().unwrap();
        let link = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = link.strip_prefix("http://").unwrap().split_once("/?token=").unwrap();
        let (host, token) = (host.into(), token.into());
        Self { child, link, host, token }
    }

    /// `headers` are whole lines.
    pub fn send(&self, request: &str, headers: &[String], body: &str) -> Page {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers = String::from_iter(headers.iter().map(|line| format!("{line}\r\n")));
        let length = body.len();
        write!(stream, "{request} HTTP/1.1\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n{body}").unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Page { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.into() }
    }

    fn credentials(&self) -> [String; 2] {
        [format!("Host: {}", self.host), format!("Authorization: Bearer {}", self.token)]
    }

    pub fn get(&self, path: &str) -> Page {
        self.send(&format!("GET {path}"), &self.credentials(), "")
    }

    pub fn post(&self, path: &str, fields: &[(&str, &str)]) -> Page {
        let body =
            url::form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.send(&format!("POST {path}"), &self.credentials(), &body)
    }

    /// What the forms of a run's stop review would send as `stop`.
    pub fn shown_stop(&self, run: &str) -> String {
        let page = self.get(&format!("{run}stop")).body;
        page.split_once("name=\"stop\" value=\"").unwrap().1.split('"').next().unwrap().into()
    }

    /// The page, once it no longer follows a run.
    pub fn settled(&self, path: &str) -> String {
        for _ in 0..1200 {
            let page = self.get(path).body;
            if !page.contains("data-live") {
                return page;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        panic!("{path} never settled");
    }
}

impl Page {
    #[track_caller]
    pub fn leads_to(&self) -> String {
        let location = self.head.lines().find_map(|line| line.strip_prefix("location: "));
        location.unwrap_or_else(|| panic!("{}: {}", self.status, self.body)).into()
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
