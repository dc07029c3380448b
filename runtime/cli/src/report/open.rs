//! `roctap open`: hands a trace to Perfetto's page, from a server that only this machine can reach.

use std::fs::File;
use std::net::Ipv4Addr;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use roctap_reports::export::{Format, Options, Stem, export};
use tiny_http::{Header, Method, Request, Response, Server};

use super::presentation::PresentationOptions;
use super::progress::LongWork;
use super::traces::Traces;
use crate::{say, to_stdout};

const PERFETTO: &str = "https://ui.perfetto.dev";

#[derive(Args)]
pub struct OpenVerb {
    #[command(flatten)]
    traces: Traces,

    /// Only print the page's address, as for a browser at the other end of `ssh -L 9001:127.0.0.1:9001`
    #[arg(long)]
    no_browser: bool,

    /// The port on 127.0.0.1. Perfetto's page may fetch from no other than the default
    #[arg(long, default_value_t = 9001)]
    port: u16,

    /// Draw GPU work by its queue, and not by its stream
    #[arg(long)]
    group_by_queue: bool,

    #[command(flatten)]
    shown: PresentationOptions,
}

impl OpenVerb {
    pub fn run(self) -> Result<()> {
        let server = Server::http((Ipv4Addr::LOCALHOST, self.port)).map_err(|error| {
            anyhow!("cannot listen on 127.0.0.1:{}: {error}; end the program that has the port, such as another `roctap open`", self.port)
        })?;
        let file = self.export()?;
        // Other users of this machine can reach the port too, so the name is a secret.
        let path = format!("/{}.pftrace", uuid::Uuid::new_v4().simple());
        let page = format!("{PERFETTO}/#!/?url=http://{}{path}", server.server_addr());
        to_stdout(|out| writeln!(out, "{page}"))?;
        if self.no_browser || open::that_detached(&page).is_err() {
            say("open that address in a browser; this ends when the page has the trace");
        }
        for request in server.incoming_requests() {
            if answer(request, &path, &file)? {
                break;
            }
        }
        Ok(())
    }

    /// The file has no name by the time that it is served, so no signal can leave it behind.
    fn export(&self) -> Result<File> {
        let (trace, folder) = (
            self.traces.open()?,
            tempfile::tempdir().context("cannot make a temporary folder")?,
        );
        let options = Options {
            presentation: self.shown.presentation(&trace)?,
            groups_by_queue: self.group_by_queue,
            ..Options::default()
        };
        let (work, stem) = (
            LongWork::new(&trace).with_files()?,
            Stem(folder.path().join("trace")),
        );
        let exported = work.during(|tick| {
            let exported = export(&trace, &[Format::Pftrace], &stem, &options, &mut [], tick);
            let opened = exported.and_then(|it| Ok((File::open(&it.files[0])?, it.caveats)));
            folder.close().and(opened)
        })?;
        exported.1.warning_lines().for_each(say);
        Ok(exported.0)
    }
}

/// Tells whether the whole file was sent.
fn answer(request: Request, path: &str, mut file: &File) -> Result<bool> {
    let header = |name: &str, value: &str| {
        Header::from_bytes(name, value).map_err(|()| anyhow!("{name} is no header"))
    };
    let allowed = header("Access-Control-Allow-Origin", PERFETTO)?;
    match request.method() {
        _ if request.url() != path => _ = request.respond(Response::empty(404)),
        Method::Get => {
            std::io::Seek::rewind(&mut file)?;
            // With a length in place of chunks, the page can show its progress.
            let response =
                Response::from_file(file.try_clone()?).with_chunked_threshold(usize::MAX);
            return Ok(request.respond(response.with_header(allowed)).is_ok());
        }
        Method::Options => {
            let private = header("Access-Control-Allow-Private-Network", "true")?;
            _ = request.respond(
                Response::empty(204)
                    .with_header(allowed)
                    .with_header(private),
            );
        }
        _ => _ = request.respond(Response::empty(405)),
    }
    Ok(false)
}
