//! Reads `curves.json`, whose columns `docs/guides/curves.md` describes.

use serde_json::Value;
use std::env;

/// One curve.
pub struct Row {
    /// Its place in the table, which is its number in requests.
    pub number: usize,
    columns: Value,
}

/// Every row.
pub fn rows() -> Vec<Row> {
    let table: Vec<Value> =
        serde_json::from_str(include_str!("../../curves.json")).expect("a table");
    // A ristretto group has its curve's columns, but for those that its own row gives.
    let complete = |(number, own): (usize, &Value)| {
        let curve = table.iter().find(|curve| curve["name"] == own["ristrettoOf"]).unwrap_or(own);
        let columns =
            [curve, own].into_iter().flat_map(|row| row.as_object().expect("a row").clone());
        Row { number, columns: columns.collect() }
    };
    table.iter().enumerate().map(complete).collect()
}

/// Whether this build has a Cargo feature.
fn has_feature(name: &str) -> bool {
    env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase().replace('-', "_"))).is_some()
}

impl Row {
    /// A column of text that the row may lack.
    pub fn optional(&self, column: &str) -> Option<&str> {
        self.columns[column].as_str()
    }

    /// A column of text.
    pub fn text(&self, column: &str) -> &str {
        self.optional(column).unwrap_or_else(|| panic!("row {} lacks {column}", self.number))
    }

    /// A number, or zero if the row lacks it.
    pub fn integer(&self, column: &str) -> u64 {
        self.columns[column].as_u64().unwrap_or(0)
    }

    /// Whether a column is true.
    pub fn flag(&self, column: &str) -> bool {
        self.columns[column] == true
    }

    /// A list of texts that the row may lack.
    pub fn list(&self, column: &str) -> Option<Vec<&str>> {
        Some(self.columns[column].as_array()?.iter().filter_map(Value::as_str).collect())
    }

    /// Whether its field has characteristic 2.
    pub fn is_binary(&self) -> bool {
        self.text("family") == "binary"
    }

    /// Whether the package exports it as a curve, and not only through schemes that stand apart.
    pub fn is_listed(&self) -> bool {
        self.text("family") != "edwards"
    }

    /// The exponents of the ones in its modulus, the highest first.
    pub fn exponents(&self) -> Vec<usize> {
        let modulus = self.text("modulus");
        let nibbles = modulus.chars().map(|digit| digit.to_digit(16).expect("hexadecimal"));
        let bits = nibbles.flat_map(|nibble| [8, 4, 2, 1].map(|bit| nibble & bit != 0));
        (0..4 * modulus.len()).rev().zip(bits).filter_map(|(at, set)| set.then_some(at)).collect()
    }

    /// The words of 64 bits that its modulus takes.
    pub fn words(&self) -> usize {
        self.text("modulus").len().div_ceil(16)
    }

    /// Whether this build has its tuned path.
    pub fn is_tuned(&self) -> bool {
        let apart = self.columns["apart"].as_object().into_iter().flat_map(|apart| apart.keys());
        apart.map(String::as_str).chain([self.text("name"), "all-curves"]).any(has_feature)
    }

    /// Whether this build has its field.
    pub fn has_field(&self) -> bool {
        self.is_tuned() || has_feature("all-fields")
    }
}
