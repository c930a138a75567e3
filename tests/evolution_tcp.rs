//! Evolution's course protocol.

use crate::network::{Caller, Server};
use crate::support::*;
use std::io::Read;
use std::process::{Child, Command, Stdio};

const NEW: &str = r#"[["food",0],["body",0],["population",1],["traits",[]]]"#;

fn server(flags: &[&str]) -> Server {
    Server::start(referee().args(["tool", "evolution", "server", "--port", "0"]).args(flags))
}

fn silly(server: &Server, name: &str) -> Command {
    let mut command = referee();
    command.args(["tool", "evolution", "client", "--port", server.port(), "--name", name]);
    command
}

fn python(server: &Server, name: &str) -> Command {
    let mut command = Command::new("python3");
    command.arg(checkout().join("tests/bots/course_client.py")).args([server.port(), name]);
    command
}

/// Signs clients up one after another, each named after its id.
fn join(server: &mut Server, ids: impl Iterator<Item = usize>, client: fn(&Server, &str) -> Command) -> Vec<Child> {
    let join = |id| {
        let child = client(server, &format!("client {id}")).stdout(Stdio::null()).spawn().unwrap();
        server.await_line(&format!("Player {id} "));
        child
    };
    ids.map(join).collect()
}

fn finish(server: Server, clients: Vec<Child>) -> Ran {
    clients.into_iter().for_each(|mut client| assert!(client.wait().unwrap().success()));
    server.finish().expect_code(0)
}

fn assert_plays_as_main(client: fn(&Server, &str) -> Command) {
    for count in 3..=8 {
        let mut server = server(&["--players", &count.to_string(), "--time", "100s", "--wait", "100s"]);
        let clients = join(&mut server, 1..=count, client);
        let main = finished(referee().args(["tool", "evolution", "main", &count.to_string()])).stdout;
        let named = |line: &str| format!("{line} client {}\n", line.split(' ').nth(3).unwrap());
        assert_eq!(finish(server, clients).stdout, main.lines().map(named).collect::<String>());
    }
}

#[test]
fn silly_clients_get_the_result_of_main() {
    assert_plays_as_main(silly);
}

#[test]
#[ignore = "needs Python"]
fn a_client_written_apart_gets_the_result_of_main() {
    assert_plays_as_main(python);
}

#[test]
fn the_first_turn_is_the_courses_byte_for_byte_and_values_may_share_a_packet() {
    let mut server = server(&["--players", "3", "--time", "100s"]);
    let mut caller = Caller::call(&server);
    caller.send("\"some name\"[0,[[1,3]],[],[[1,2]],[]] nonsense");
    server.await_line("Player 1 is some name");
    let clients = join(&mut server, 2..=3, silly);
    let mut received = String::new();
    caller.0.read_to_string(&mut received).unwrap();
    let hand = r#"[[-3,"ambush"],[-2,"ambush"],[-1,"ambush"],[0,"ambush"]]"#;
    assert!(received.starts_with(&format!("\"ok\" [0,0,[{NEW}],{hand}] [[],[[{NEW}],[{NEW}]]] [")), "{received}");
    assert!(finish(server, clients).stderr.contains("player 1 (some name) is ejected: it sent `nonsense`"));
}

#[test]
fn a_sign_up_that_is_late_or_no_string_gets_no_ok_and_a_quiet_spell_starts_the_game() {
    let mut server = server(&["--sign-up-time", "2s", "--wait", "10ms", "--time", "100s"]);
    let callers = ["42 ", "[\"ada\"]", "ada", "\"unfinished", ""].map(|sign_up| {
        let mut caller = Caller::call(&server);
        caller.send(sign_up);
        caller
    });
    for mut caller in callers {
        assert_eq!(caller.0.read(&mut [0]).unwrap(), 0);
    }
    let clients = join(&mut server, 1..=3, silly);
    assert_eq!(finish(server, clients).stdout.lines().count(), 3);
}

#[test]
fn clients_that_misbehave_are_ejected_and_not_listed() {
    let mut server = server(&["--players", "6", "--time", "3s", "--wait", "100s"]);
    let cases =
        [("", "no whole answer"), ("0", "no whole answer"), ("[9,[],[],[],[]]", "but"), ("{}", "not an action")];
    let mut callers = Vec::new();
    for (answer, _) in cases.iter().chain([&("", "")]) {
        callers.push(Caller::call(&server));
        callers.last_mut().unwrap().send(format!("\"bad\" {answer}"));
        server.await_line(&format!("Player {} ", callers.len()));
    }
    callers.pop();
    let clients = join(&mut server, 6..=6, silly);
    let ran = finish(server, clients);
    assert!(ran.stdout.starts_with("1 player id: 6 ") && ran.stdout.lines().count() == 1, "{}", ran.stdout);
    let reasons = cases.iter().map(|(_, reason)| *reason).chain(["closed the connection"]);
    assert_eq!(
        ran.stderr.lines().zip(reasons).filter(|(line, reason)| line.contains(reason)).count(),
        5,
        "{}",
        ran.stderr
    );
}
