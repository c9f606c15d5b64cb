//! Tables of results from elsewhere. `data/README.md` gives the sources.

use std::collections::HashMap;

use mexcert_format::Certificate;
use serde_json::{Value as Json, json};

use crate::support::{prove, root, rows};

type Row = HashMap<String, String>;

fn assert_least(report: &Json, row: &Row) {
    assert_eq!(
        (&report["verdict"], &report["scope"]),
        (&json!("verified"), &json!("all")),
        "{row:?}"
    );
    for key in ["preperiod", "period", "saltus"] {
        assert_eq!(report[key].to_string(), row.get(key).map_or("0", String::as_str), "{row:?}");
    }
}

fn as_claim(row: &Row) -> String {
    let saltus = row.get("saltus").map_or("0", String::as_str);
    format!(
        "{} --preperiod {} --period {} --saltus {saltus}",
        row["game"], row["preperiod"], row["period"]
    )
}

#[test]
fn two_digit_codes_are_solved_unaided() {
    let rows = rows("hex-two-digit.tsv");
    assert_eq!(rows.len(), 139);
    rows.iter().for_each(|row| assert_least(&prove(&row["game"]), row));
}

#[test]
fn false_patterns_are_refuted_at_their_first_wrong_heap() {
    let rows = rows("hex-false-patterns.tsv");
    assert_eq!(rows.len(), 19);
    for row in &rows {
        let report = prove(&as_claim(row));
        let expected = json!({
            "heap": row["first_wrong_heap"], "claimed": row["claimed"], "actual": row["actual"]
        });
        assert_eq!((&report["verdict"], &report["counterexample"]), (&json!("refuted"), &expected));
    }
}

#[test]
fn published_periods_are_verified() {
    let length = |row: &Row| ["preperiod", "period"].map(|key| row[key].parse::<u64>().unwrap());
    for (table, count) in [("octal.tsv", 187), ("subtraction.tsv", 40)] {
        let mut rows = rows(table);
        rows.retain(|row| length(row).iter().sum::<u64>() < 400_000);
        assert_eq!(rows.len(), count);
        rows.iter().for_each(|row| assert_least(&prove(&as_claim(row)), row));
    }
}

#[test]
fn the_catalogue_has_the_record_periods() {
    let rows = rows("octal.tsv");
    for code in ["16", "56", "127", "376", "354", "454", "054", "104"] {
        let file = std::fs::read(root(&format!("certificates/octal/{code}.cert"))).unwrap();
        assert!(file.len() < 100_000);
        // `catalogue.rs` checks the files.
        let claim = Certificate::decode(&file).unwrap().claim;
        let row = rows.iter().find(|row| row["game"] == claim.game.to_string()).unwrap();
        assert_eq!((row["game"].as_str(), claim.strict), (format!(".{code}").as_str(), true));
        assert_eq!(
            [claim.preperiod, claim.period],
            ["preperiod", "period"].map(|key| row[key].parse().ok())
        );
    }
}
