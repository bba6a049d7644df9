//! Serving a web export from memory, to this computer alone.

use std::{
    collections::BTreeMap,
    io::{self, Cursor},
    net::{Ipv4Addr, TcpListener},
    sync::{Arc, Mutex, PoisonError},
};

use tiny_http::{Header, Request, Response};

use crate::web::PAGE;

/// By their paths, as a URL spells them.
type Site = BTreeMap<String, Vec<u8>>;

/// It stops when it is dropped.
pub struct Server {
    server: Arc<tiny_http::Server>,
    host: String,
    site: Arc<Mutex<Site>>,
}

impl Server {
    /// On a free port of the loopback address.
    pub fn start(files: Site) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let host = listener.local_addr()?.to_string();
        let server = tiny_http::Server::from_listener(listener, None).map_err(io::Error::other)?;
        let (server, site) = (Arc::new(server), Arc::new(Mutex::new(files)));
        let this = Self { server: server.clone(), host: host.clone(), site: site.clone() };
        std::thread::Builder::new().name("web server".into()).spawn(move || {
            for request in server.incoming_requests() {
                let response =
                    answer(&request, &host, &site.lock().unwrap_or_else(PoisonError::into_inner));
                if let Err(error) = request.respond(response) {
                    tracing::warn!("the browser didn't take a file: {error}");
                }
            }
        })?;
        Ok(this)
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.host)
    }

    pub fn replace(&self, files: Site) {
        *self.site.lock().unwrap_or_else(PoisonError::into_inner) = files;
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn answer(request: &Request, host: &str, site: &Site) -> Response<Cursor<Vec<u8>>> {
    // A page on the web could point its own name at this address, and so read an unpublished game.
    let local = host.replace("127.0.0.1", "localhost");
    let is_ours = |it: &Header| it.field.equiv("Host") && (it.value == host || it.value == *local);
    if !request.headers().iter().any(is_ours) {
        return Response::from_string("This serves only its own address.").with_status_code(403);
    }
    let path = request.url().split('?').next().unwrap_or_default();
    let name =
        format!("{}{}", path.trim_start_matches('/'), if path.ends_with('/') { PAGE } else { "" });
    let Some(bytes) = site.get(&name) else {
        return Response::from_string("There is no such file.").with_status_code(404);
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("png") => "image/png",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    let headers = [("Content-Type", kind), ("Cache-Control", "no-store")].into_iter();
    let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    headers.fold(Response::from_data(bytes.clone()), Response::with_header)
}

#[cfg(test)]
mod tests {
    use std::{
        io::{Read, Write},
        net::TcpStream,
    };

    use super::*;

    #[test]
    fn it_answers_only_for_its_own_address_and_files() {
        let server = Server::start([(PAGE.into(), b"first".into())].into()).unwrap();
        let get = |path: &str, host: &str| {
            let (mut stream, mut answer) =
                (TcpStream::connect(&server.host).unwrap(), String::new());
            write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n")
                .unwrap();
            stream.read_to_string(&mut answer).unwrap();
            answer
        };
        assert!(server.url().starts_with("http://127.0.0.1:"));
        assert!(get("/?take=a", &server.host).ends_with("first"));
        server.replace([(PAGE.into(), b"second".into())].into());
        assert!(get("/index.html", &server.host).ends_with("second"));
        assert!(get("/", "elsewhere.invalid").starts_with("HTTP/1.1 403"));
        assert!(get("/../Cargo.toml", &server.host).starts_with("HTTP/1.1 404"));
    }
}
