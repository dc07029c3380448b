//! `make bench`: what roctap costs, as ratios within one run. `docs/performance.md` gives the
//! method. Arguments choose sections by name.

mod calls;
mod cupy;
mod export;
mod footprint;
mod growth;
mod instructions;
mod kernels;
mod launches;
mod lttng;
mod measure;
mod stacks;
mod table;
mod waiting;
mod workloads;

const SECTIONS: [(&str, fn()); 10] = [
    ("calls", calls::run),
    ("launches", launches::run),
    ("kernels", kernels::run),
    ("cupy", cupy::run),
    ("stacks", stacks::run),
    ("waiting", waiting::run),
    ("instructions", instructions::run),
    ("footprint", footprint::run),
    ("export", export::run),
    ("growth", growth::run),
];

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let names = SECTIONS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("no section {unknown:?}; there are {}", names.join(", "));
        std::process::exit(2);
    }
    for (name, run) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|wanted| wanted == name) {
            run();
        }
    }
}
