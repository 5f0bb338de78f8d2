//! The official MCP client for Python drives `inquest mcp`, with the real models.

use crate::common::*;
use crate::{online, python};

const CLIENT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real/mcp_client.py");

#[test]
#[ignore = "needs the models and Python's mcp package"]
fn the_official_client_completes_an_investigation() {
    for mode in ["auto", "legacy"] {
        let scratch = online();
        let server = scratch.command(&["mcp", HARBOUR]);
        let mut client = python();
        client.args([CLIENT, mode, "Does shore power reduce air pollution?", HARBOUR]);
        client.arg(server.get_program()).args(server.get_args()).current_dir(scratch.path(""));
        client.env_clear().envs(server.get_envs().filter_map(|(name, it)| Some((name, it?))));
        let seen = Ran::from(client.output().unwrap()).exits(0).json();

        assert_has(text(&seen["instructions"]), "start_investigation");
        assert_eq!(list(&seen["tools"]).len(), 15);
        assert_eq!(seen["progress"]["status"], "finished", "{}", seen["progress"]);
        let stored = scratch.inquest(&["report", "--format", "json"]).json();
        assert_eq!(stored["mind"], "local", "{}", stored["notices"]);
        assert_eq!(seen["report"]["report"], stored["report"]);
        assert_eq!(seen["claim"]["claim"]["quote"], claims(&stored, "support")[0]["quote"]);
        let kept: Vec<_> =
            list(&seen["checked"]["sentences"]).iter().map(|it| &it["kept"]).collect();
        assert_eq!(kept, [true, false], "{}", seen["checked"]);
        assert_eq!(seen["found"]["findings"][0]["run"], stored["run"]);
        scratch.inquest(&["verify", "--seal", text(&seen["report"]["seal"])]).exits(0);
    }
}
