//! The server of `referee play`, asked as a browser asks it.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Stdio};

struct Server {
    process: Child,
    address: SocketAddr,
    secret: String,
}

impl Server {
    fn start(arguments: &[&str]) -> Server {
        let mut command = referee();
        command.arg("play").args(arguments).args(["--no-open", "--port", "0", "--seed", "1"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ["http:", "", address, secret, ""] = url.split('/').collect::<Vec<_>>()[..] else { panic!("{url}") };
        Server { process, address: address.parse().unwrap(), secret: secret.to_owned() }
    }

    /// The status and the body of the response.
    fn send(&self, request: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn ask(&self, method: &str, route: &str, body: &str) -> Value {
        let (secret, host, length) = (&self.secret, self.address, body.len());
        let head = format!("{method} /{secret}/{route} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}");
        let (status, body) = self.send(&format!("{head}\r\n\r\n{body}"));
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    /// The game, once it waits for the person or is over.
    fn game(&self) -> Value {
        let waits = |game: &Value| game["legal"] != json!([]) || is_over(game);
        std::iter::repeat_with(|| self.ask("GET", "game", "")).find(waits).unwrap()
    }

    fn answer(&self, game: &Value, action: &Value) -> Value {
        self.ask("POST", &format!("move/{}", frames(game).last().unwrap()["number"]), &action.to_string())
    }

    /// All that the browser is sent while the person makes the first legal move until the end.
    fn play_out(&self) -> Vec<Value> {
        let next = |game: &Value| {
            (!is_over(game)).then(|| {
                assert_eq!(self.answer(game, &game["legal"][0]), json!({}));
                self.game()
            })
        };
        std::iter::successors(Some(self.game()), next).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn is_over(game: &Value) -> bool {
    game["standings"] != json!([])
}

fn frames(game: &Value) -> &[Value] {
    game["frames"].as_array().unwrap()
}

#[test]
fn it_listens_on_loopback_with_a_secret_that_the_seed_does_not_fix() {
    let servers = [(); 2].map(|()| Server::start(&["gobblet"]));
    assert!(servers.iter().all(|server| server.address.ip() == Ipv4Addr::LOCALHOST && server.secret.len() >= 22));
    assert_ne!(servers[0].secret, servers[1].secret);
}

#[test]
fn nothing_is_served_without_the_secret() {
    let server = Server::start(&["gobblet"]);
    let status = |line: &str| server.send(&format!("{line} HTTP/1.1\r\nHost: localhost\r\n\r\n")).0;
    assert_eq!(status(&format!("GET /{}/", server.secret)), 200);
    for prefix in ["", "/", &format!("/{}", &server.secret[1..]), &format!("/{}x", server.secret)] {
        for (method, route) in [("GET", ""), ("GET", "game"), ("POST", "new-game"), ("POST", "move/1")] {
            assert_eq!(status(&format!("{method} {prefix}/{route}")), 404, "{prefix}/{route}");
        }
    }
    assert_eq!(server.game()["game"], 1);
}

#[test]
fn a_request_for_another_host_is_refused() {
    let server = Server::start(&["gobblet"]);
    let status = |header: &str| server.send(&format!("GET /{}/game HTTP/1.1\r\n{header}\r\n\r\n", server.secret)).0;
    assert_eq!(["Host: localhost:8000", "Host: 127.0.0.1"].map(status), [200; 2]);
    assert_eq!(["Host: site.invalid", "Host: localhost.site.invalid:80", "Accept: */*"].map(status), [403; 3]);
}

#[test]
fn bad_requests_and_idle_connections_leave_the_game_as_it_was() {
    let server = Server::start(&["gobblet"]);
    let before = server.game();
    let _idle = [(); 6].map(|()| TcpStream::connect(server.address).unwrap());
    let huge = format!("POST /{}/move/1 HTTP/1.1\r\nHost: localhost\r\nContent-Length: 65537\r\n\r\n", server.secret);
    assert_eq!(server.send(&huge).0, 413);
    assert_eq!(server.send("hello\r\n\r\n").0, 400);
    assert!(server.answer(&before, &json!({"not": "a move"}))["refused"].is_string());
    assert_eq!(server.game(), before);
}

#[test]
fn an_illegal_move_is_refused_with_its_reason_and_costs_nothing() {
    let server = Server::start(&["sushigo"]);
    let game = server.game();
    let hand = &frames(&game)[0]["view"]["hand"];
    let verdict = server.answer(&game, &json!([hand[0], hand[1]]));
    assert!(verdict["refused"].as_str().unwrap().contains("need chopsticks"), "{verdict}");
    assert_eq!(server.play_out().last().unwrap()["ejections"], json!([]));
}

#[test]
fn a_reload_keeps_the_game_and_a_second_tab_cannot_move_twice() {
    let server = Server::start(&["sushigo"]);
    let first = server.game();
    assert_eq!(server.answer(&first, &first["legal"][0]), json!({}));
    let second = server.game();
    assert_ne!(second, first);
    assert_eq!(server.answer(&first, &second["legal"][0])["stale"], true);
    assert_eq!(server.game(), second);
}

#[test]
fn the_browser_never_gets_another_hand_or_pick() {
    let server = Server::start(&["sushigo", "--against", "random", "greedy"]);
    for _ in 0..3 {
        for game in server.play_out() {
            for frame in frames(&game) {
                for (seat, player) in frame["view"]["players"].as_array().unwrap().iter().enumerate() {
                    assert_eq!(player["hand"].is_array(), game["seat"] == seat, "{frame}");
                    assert!(player["pick"].is_null() || game["seat"] == seat, "{frame}");
                }
            }
        }
        server.ask("POST", "new-game", "");
    }
}

#[test]
fn the_log_tells_only_of_the_persons_own_cards() {
    let end = Server::start(&["highlow", "--name", "Ada"]).play_out().pop().unwrap();
    let lines = end["log"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    let holders: Vec<&str> = lines.filter_map(|line| Some(line.split_once(" is dealt ")?.0)).collect();
    assert_eq!(holders, ["Ada"; 10]);
}

#[test]
fn a_new_game_can_start_at_any_time_and_changes_the_seats() {
    let library = library("gobblet-random");
    let server = Server::start(&["gobblet", "--against", library.to_str().unwrap()]);
    let abandoned = server.game();
    server.ask("POST", "new-game", "");
    let finished = server.play_out().pop().unwrap();
    server.ask("POST", "new-game", "");
    let fresh = server.game();
    assert_eq!([&abandoned, &finished, &fresh].map(|game| &game["game"]), [1, 2, 3]);
    assert_ne!(abandoned["seat"], finished["seat"]);
    assert_eq!(finished["ejections"], json!([]));
    assert!(!is_over(&fresh));
}

#[test]
#[ignore = "needs Python"]
fn an_opponents_fault_is_explained_only_once_the_game_is_over() {
    let scratch = Scratch::new();
    let package = scratch.write("bad/player.toml", "game = 'sushigo'\nlanguage = 'python'\nentry = 'bad.py'");
    scratch.write(
        "bad/bad.py",
        "import sys\nfor line in sys.stdin:\n    if '\"act\"' in line: print('my hand', flush=True)",
    );
    let server = Server::start(&["sushigo", "--against", package.parent().unwrap().to_str().unwrap(), "random"]);
    let mut sent = server.play_out();
    assert!(sent.pop().unwrap()["ejections"][0]["fault"]["detail"].as_str().unwrap().contains("my hand"));
    assert!(sent.len() > 1 && sent.iter().all(|game| !game.to_string().contains("my hand")));
}

#[test]
fn sushi_go_seats_three_of_the_ladders_middle_rung() {
    let games = finished(referee().args(["games", "--format", "json"])).json();
    let sushi_go = games.as_array().unwrap().iter().find(|game| game["name"] == "sushigo").unwrap();
    let ladder = sushi_go["ladder"].as_array().unwrap();
    let middle = ladder[ladder.len() / 2].as_str().unwrap();
    assert_eq!(
        Server::start(&["sushigo"]).game()["names"],
        json!(["Human", middle, format!("{middle}#2"), format!("{middle}#3")])
    );
}

#[test]
fn an_interrupt_stops_it_while_the_person_thinks() {
    let mut server = Server::start(&["sushigo"]);
    server.game();
    kill_process(Pid::from_child(&server.process), Signal::INT).unwrap();
    assert_eq!(server.process.wait().unwrap().code(), Some(130));
}

#[test]
fn bad_arguments_are_explained() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let play = |arguments: &[&str]| finished(referee().args(["play", "--no-open"]).args(arguments));
    play(&["goblet"]).expect_error(&["gobblet"]);
    play(&["gobblet-solver"]).expect_error(&["a task for programs"]);
    play(&["gobblet", "--port", &port]).expect_error(&[&port, "--port 0"]);
    play(&["gobblet", "--against", "random", "random"]).expect_error(&["Name fewer"]);
    play(&["gobblet", "--against", "rnadom"]).expect_error(&["rnadom", "random"]);
    play(&["gobblet", "--option", "moves"]).expect_error(&["KEY=VALUE"]);
    play(&["gobblet", "--option", "max_moves=0"]).expect_error(&["from 1 to 10000"]);
}
