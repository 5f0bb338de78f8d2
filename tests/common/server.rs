//! A web server on loopback that records what it is asked, and can misbehave.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

pub struct Server {
    /// With no slash at the end.
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

#[derive(Debug, Clone)]
pub struct Request {
    pub method: String,
    /// As sent, without the query.
    pub path: String,
    /// Decoded.
    pub params: Vec<(String, String)>,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

#[derive(Clone)]
pub enum Answer {
    Whole {
        status: u16,
        headers: Vec<(String, String)>,
        body: Vec<u8>,
    },
    /// Keeps the connection open and says nothing.
    Silence,
    /// A success whose body never ends.
    Endless,
}

impl Server {
    /// Each request gets a thread, so a handler may sleep to delay its answer.
    pub fn start(handler: impl Fn(&Request) -> Answer + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<Request>>>::default();
        let (seen, handler) = (requests.clone(), Arc::new(handler));
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (seen, handler) = (seen.clone(), handler.clone());
                std::thread::spawn(move || {
                    let request = Request::read(&stream)?;
                    seen.lock().unwrap().push(request.clone());
                    // A client may hang up on an answer that it dislikes.
                    handler(&request).write(&stream).ok()
                });
            }
        });
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    /// The most times that any one request was sent.
    pub fn attempts(&self) -> usize {
        let all =
            Vec::from_iter(self.requests().into_iter().map(|it| (it.path, it.params, it.body)));
        all.iter().map(|one| all.iter().filter(|it| *it == one).count()).max().unwrap_or(0)
    }
}

impl Request {
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let lines = reader.by_ref().lines().map_while(Result::ok);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let mut first = head.first()?.split(' ');
        let (method, target) = (first.next()?, first.next()?);
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let headers = head[1..].iter().filter_map(|line| line.split_once(':'));
        let mut request = Self {
            method: method.into(),
            path: path.into(),
            params: url::form_urlencoded::parse(query.as_bytes()).into_owned().collect(),
            headers: headers.map(|(name, it)| (name.to_lowercase(), it.trim().into())).collect(),
            body: String::new(),
        };
        let length = request.header("content-length").map_or(Ok(0), str::parse).ok()?;
        reader.take(length).read_to_string(&mut request.body).ok()?;
        Some(request)
    }

    pub fn param(&self, name: &str) -> Option<&str> {
        self.params.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }
}

impl Answer {
    pub fn new(status: u16, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        let headers = vec![("Content-Type".into(), content_type.into())];
        Self::Whole { status, headers, body: body.into() }
    }

    pub fn json(status: u16, body: &serde_json::Value) -> Self {
        Self::new(status, "application/json", body.to_string())
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        if let Self::Whole { headers, .. } = &mut self {
            headers.push((name.into(), value.into()));
        }
        self
    }

    fn write(self, mut stream: &TcpStream) -> std::io::Result<()> {
        match self {
            Self::Whole { status, headers, body } => {
                let lines: Vec<_> =
                    headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
                let head = format!(
                    "HTTP/1.1 {status} Status\r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n",
                    lines.concat(),
                    body.len()
                );
                stream.write_all(&[head.as_bytes(), &body].concat())
            }
            Self::Silence => std::io::copy(&mut stream, &mut std::io::sink()).map(drop),
            Self::Endless => {
                stream.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")?;
                std::io::copy(&mut std::io::repeat(b' '), &mut stream).map(drop)
            }
        }
    }
}
