//! Servers and clients for tests, all on ports of this machine that the system picks.

use crate::support::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};

/// A command that waits for sign-ups. It is killed when dropped.
pub struct Server {
    child: Child,
    stderr: BufReader<ChildStderr>,
    pub address: String,
}

impl Server {
    pub fn start(command: &mut Command) -> Server {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let stderr = BufReader::new(child.stderr.take().unwrap());
        let mut server = Server { child, stderr, address: String::new() };
        server.address = server.await_line("Waiting for").rsplit(' ').next().unwrap().to_owned();
        server
    }

    /// A match whose first player is a remote seat. `seat` adds to that table, and ends the config.
    pub fn with_seat(scratch: &Scratch, game: &str, games: u32, seat: &str) -> Server {
        let config = format!("game = '{game}'\nseed = 1\ngames = {games}\n[[players]]\nremote = '127.0.0.1:0'\n{seat}");
        Server::start(&mut scratch.command(config, &["--format", "json"]))
    }

    pub fn port(&self) -> &str {
        self.address.rsplit(':').next().unwrap()
    }

    /// Reads standard error up to a line with these words.
    pub fn await_line(&mut self, words: &str) -> String {
        let mut seen = String::new();
        while !seen.contains(words) {
            assert!(self.stderr.read_line(&mut seen).unwrap() > 0, "no {words:?} in:\n{seen}");
        }
        seen.trim_end().to_owned()
    }

    pub fn finish(mut self) -> Ran {
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.child.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
        self.stderr.read_to_string(&mut stderr).unwrap();
        Ran { code: self.child.wait().unwrap().code(), stdout, stderr }
    }

    pub fn results(self) -> Value {
        self.finish().expect_code(0).json()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A client that a test drives by hand.
pub struct Caller(pub BufReader<TcpStream>);

impl Caller {
    pub fn call(server: &Server) -> Caller {
        Caller(BufReader::new(TcpStream::connect(&server.address).unwrap()))
    }

    /// Takes a remote seat as `ada`.
    pub fn sign_up(server: &Server) -> Caller {
        let mut caller = Caller::call(server);
        caller.send(format!("{}\r\n", json!({"type": "sign_up", "name": "ada"})));
        caller.await_type("welcome").unwrap();
        caller
    }

    /// Says whether the server still listens.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> bool {
        self.0.get_mut().write_all(bytes.as_ref()).is_ok()
    }

    pub fn line(&mut self) -> Option<Value> {
        Some(serde_json::from_str(&self.0.by_ref().lines().next()?.ok()?).unwrap())
    }

    pub fn await_type(&mut self, kind: &str) -> Option<Value> {
        std::iter::from_fn(|| self.line()).find(|line| line["type"] == kind)
    }

    /// Answers with the first legal action until the server hangs up. Returns every line, in and out.
    pub fn play(&mut self) -> Vec<Value> {
        let mut lines = Vec::new();
        while let Some(line) = self.line() {
            let answer = line["legal"].get(0).cloned();
            answer.iter().for_each(|answer| assert!(self.send(format!("{answer}\n"))));
            lines.extend([line].into_iter().chain(answer));
        }
        lines
    }
}
