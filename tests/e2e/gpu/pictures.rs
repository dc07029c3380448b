//! Ranges and queued work in Perfetto, `roctap open`, and Parquet as DuckDB reads it.

use std::io::{Read, Write};
use std::net::TcpStream;

use roctap_tests::{duckdb, perfetto};
use serde_json::json;

use super::*;

#[test]
fn perfetto_has_ranges_on_the_gpu_and_a_counter_of_queued_work() {
    let scratch = Scratch::new();
    let Some(command) = trace_steps(&scratch, "--kernel-trace --marker-trace", "steps 3") else {
        return;
    };
    on_gpu(command, 100_000).succeed();
    let [ranges, queued] = perfetto(
        &scratch.join("out/run_results.pftrace"),
        [
            "SELECT json_array(r.name, k.name) FROM slice r JOIN track t ON t.id = r.track_id JOIN slice k USING (ts, dur) \
             JOIN track own ON own.id = k.track_id AND t.name = own.name || ' ranges' \
             WHERE r.category = 'gpu_range' AND t.name GLOB '*stream 2 ranges' ORDER BY ts",
            "SELECT json_array(CAST(value AS INT)) FROM counter JOIN track t ON t.id = track_id \
             WHERE t.name GLOB 'Queued on GPU 0*' ORDER BY ts DESC LIMIT 8",
        ],
    );
    assert_eq!(
        ranges,
        [0, 1, 2].map(|step| json!([format!("step {step}"), "nn::backward()"]))
    );
    assert_eq!(queued, [0, 1, 2, 1, 0, 1, 2, 1].map(|count| json!([count])));
}

#[test]
fn open_serves_one_file_on_loopback_and_ends() {
    let scratch = Scratch::new();
    scratch
        .trace(&[], crate::programs::many_markers())
        .args(["tasks", "5000"])
        .succeed();
    let server = scratch
        .roctap()
        .args("open out --no-browser --port 0".split(' '))
        .spawn();
    server.wait_for_stdout(".pftrace\n");
    let page = server.stdout();
    let url = page
        .trim()
        .strip_prefix("https://ui.perfetto.dev/#!/?url=http://")
        .unwrap();
    let (address, name) = url.split_once('/').unwrap();
    assert!(address.starts_with("127.0.0.1:"));
    let ask = |method: &str, name: &str| {
        let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), Vec::new());
        write!(
            stream,
            "{method} /{name} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n"
        )
        .unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let body =
            answer.split_off(answer.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(answer).unwrap(), body)
    };
    for other in ["", "out/run_results.pftrace", "trace_results.pftrace"] {
        assert!(ask("GET", other).0.starts_with("HTTP/1.1 404"));
    }
    assert!(
        ask("OPTIONS", name)
            .0
            .contains("Access-Control-Allow-Private-Network: true")
    );
    let (head, body) = ask("GET", name);
    assert!(
        head.contains("Access-Control-Allow-Origin: https://ui.perfetto.dev\r\n"),
        "{head}"
    );
    assert!(body == std::fs::read(scratch.join("out/run_results.pftrace")).unwrap());
    server.wait().expect_code(0);
}

#[test]
fn duckdb_reads_the_parts_that_ranks_write_and_gets_the_figures_of_csv() {
    let scratch = Scratch::new();
    for (rank, scenario) in [("0", "steps 2"), ("1", "steps 3"), ("2", "steps 4")] {
        let Some(command) = trace_steps(&scratch, "-r -f parquet", scenario) else {
            return;
        };
        command.env("PMI_RANK", rank).succeed();
    }
    roctap(&scratch, "export out -f csv parquet");
    for rank in ["0", "1"] {
        let command = scratch
            .roctap()
            .args("export out -f parquet -o shared".split(' '));
        command.env("PMI_RANK", rank).env("PMI_SIZE", "2").succeed();
        assert_eq!(
            scratch.join("out/shared_parquet/kernels/rank=1").exists(),
            rank == "1"
        );
    }
    let query = |name: &str, table: &str, query: &str| {
        let parts = scratch.join(format!("out/{name}_parquet/{table}/*/*.parquet"));
        duckdb(&query.replace("TABLE", &format!("read_parquet('{}')", parts.display())))
    };
    for name in ["run", "merged", "shared"] {
        for (table, file, column) in [
            ("kernels", "kernel", "Kernel_Name"),
            ("copies", "memory_copy", "Direction"),
            ("calls", "hip_api", "Function"),
            ("ranges", "marker_api", "Function"),
            ("allocations", "memory_allocation", "Operation"),
        ] {
            let mut rows =
                roctap_tests::csv_rows(&scratch.join(format!("out/merged_{file}_trace.csv")));
            rows.sort_by_key(|row| {
                (
                    number(row, "Start_Timestamp"),
                    number(row, "Correlation_Id"),
                )
            });
            let expected = rows
                .iter()
                .map(|row| json!([number(row, "Rank"), row[column], duration(row)]));
            assert_eq!(
                query(
                    name,
                    table,
                    "SELECT rank, name, duration_ns FROM TABLE ORDER BY start_ns, correlation_id"
                ),
                Vec::from_iter(expected),
                "{name} {table}"
            );
        }
    }
    let forward = "SELECT agent, stream_id, grid_x, count(DISTINCT range_name) FROM TABLE WHERE name LIKE '%forward%' GROUP BY ALL";
    assert_eq!(
        query("run", "kernels", forward),
        [json!(["GPU 0", 1, 128, 4])]
    );

    let page = std::fs::read_to_string(roctap_tests::repository().join("docs/outputs.md")).unwrap();
    let examples = page
        .rsplit("```sql")
        .next()
        .unwrap()
        .split("```")
        .next()
        .unwrap()
        .trim();
    for example in examples.split_terminator(';') {
        let folder = format!(
            "SET file_search_path = '{}';",
            scratch.join("out/run_parquet").display()
        );
        assert!(!duckdb(&(folder + example)).is_empty(), "{example}");
    }

    roctap(&scratch, "export out/run.rank1.roctap -f parquet -o merged");
    assert_eq!(
        query("merged", "kernels", "SELECT DISTINCT rank FROM TABLE"),
        [json!([1])]
    );
}
