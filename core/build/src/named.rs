//! Turns the table into Rust: the parameters of each curve, a type for its modulus, and the
//! functions that find both by a curve's number.

use crate::digits::{LIMB_BITS, limbs_for};
use crate::table::Row;

/// The text that the curves' `named.rs` includes.
pub fn constants(rows: &[Row]) -> String {
    let listed = rows.iter().filter(|row| row.is_listed());
    let listed: Vec<_> = listed.map(|row| format!("&{}", constant_name(row))).collect();
    format!(
        "{constants}
        /// The curves of `listCurves()`, each at its number.
        pub const ALL: [&Named; {count}] = [{listed}];
        /// How many curves have a number.
        pub const COUNT: usize = {rows};",
        constants = rows.iter().map(constant).collect::<String>(),
        count = listed.len(),
        listed = listed.join(", "),
        rows = rows.len(),
    )
}

fn constant_name(row: &Row) -> String {
    row.text("name").to_uppercase()
}

fn constant(row: &Row) -> String {
    let [modulus, a, b, x, y, n] = ["modulus", "a", "b", "gx", "gy", "n"]
        .map(|column| format!("Uint::from_hex({:?})", row.text(column)));
    format!(
        "/// {label}.
        pub const {constant}: Named = Named {{
            number: {number},
            name: {name:?},
            params: Params {{
                family: Family::{family},
                modulus: {modulus}, a: {a}, b: {b}, generator: Xy {{ x: {x}, y: {y} }}, n: {n},
                h: Uint::from_word({h}),
                excludes_minus_one: {excludes_minus_one},
            }},
            oids: &{oids:?},
            aliases: &{aliases:?},
            seed: {seed:?},
            compressed_prefix: {prefix},
        }};\n",
        label = row.text("label"),
        constant = constant_name(row),
        number = row.number,
        name = row.text("name"),
        family = capitalised(row.text("family")),
        h = row.integer("h"),
        excludes_minus_one = row.flag("excludesMinusOne"),
        oids = row.list("oids").unwrap_or_default(),
        aliases = row.list("aliases").unwrap_or_default(),
        seed = row.optional("seed"),
        prefix = match row.is_binary() {
            true => row.integer("compressedPrefix").to_string(),
            false => format!("2 + {y}.window(0, 1) as u8"),
        },
    )
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// The text that their `moduli.rs` includes. Curves over one field share its type, and so their code.
pub fn moduli(rows: &[Row]) -> String {
    let (mut types, mut fields, mut tuned) = (String::new(), String::new(), String::new());
    for row in rows {
        let first = rows.iter().find(|other| other.text("modulus") == row.text("modulus"));
        let first = first.expect("the row itself");
        let (name, number) = (capitalised(first.text("name")), row.number);
        if first.number == number {
            types += &format!("/// The modulus of {}.\n", row.text("label"));
            types += &format!("#[derive(Clone, Copy)] pub struct {name};\n");
            types += &if row.is_binary() { polynomial(&name, row) } else { prime(&name, row) };
        }
        let lend = lender(&name, row);
        let open = format!("open_{}", row.text("name").to_lowercase());
        types += &format!(
            "/// [`open`] for {label} alone. Being inline, it is compiled by the crate that calls it.
            #[inline]
            pub fn {open}(kernels: Kernels, seed: Option<&[u8; 32]>) -> Option<Tuned> {{
                {lend}(kernels, {opener})
            }}\n",
            label = row.text("label"),
            opener = opener(row),
        );
        if row.has_field() {
            fields += &format!("{number} => Some({lend}(kernels, user)),\n");
        }
        if row.is_tuned() {
            tuned += &format!("{number} => {open}(kernels, seed),\n");
        }
    }
    format!(
        "{types}
        /// Gives `user` the fields of a curve, on the best of `kernels`; `None` if this build lacks them.
        pub fn with_fields<U: FieldUser>(number: usize, kernels: Kernels, user: U) -> Option<U::Output> {{
            match number {{ {fields} _ => None }}
        }}
        /// The tuned path of a curve, on the best of `kernels`. It builds no table. `None` if this
        /// build lacks the curve, or if it randomises its coordinates and there is no `seed`.
        #[inline(never)]
        pub fn open(number: usize, kernels: Kernels, seed: Option<&[u8; 32]>) -> Option<Tuned> {{
            match number {{ {tuned} _ => None }}
        }}"
    )
}

fn polynomial(name: &str, row: &Row) -> String {
    format!(
        "impl Polynomial for {name} {{
            const MODULUS: Uint = named::{constant}.params.modulus;
            #[inline]
            fn maps() -> &'static Maps {{ static MAPS: Maps = Maps::new(); &MAPS }}
        }}\n",
        constant = constant_name(row),
    )
}

fn prime(name: &str, row: &Row) -> String {
    let bits = row.exponents()[0] + 1;
    format!(
        "impl Prime for {name} {{
            const HEX: &'static str = {modulus:?};
            const PAIRS: Option<Pairs> = pairs_of!({curve:?}, {limbs});
        }}
        impl InWords for {name} {{
            const RIVALS_PAIRS: bool = {rivals_pairs};
            fn in_words(words: impl Words) -> impl PrimeField + Serial + Shared {{
                use crate::field::prime::reduction::*;
                {field}::new(words)
            }}
        }}\n",
        modulus = row.text("modulus"),
        curve = row.text("name"),
        limbs = limbs_for(bits, LIMB_BITS),
        rivals_pairs = row.text("reduction") == "Golden",
        field = match row.text("reduction") {
            field @ ("Folded" | "Golden") => format!("{field}::<Self, _>"),
            reduction => format!("Saturated::<Self, {reduction}, _, {}>", row.words()),
        },
    )
}

/// The function of the curves' `fields.rs` that has the row's fields, with their sizes.
fn lender(name: &str, row: &Row) -> String {
    let top = row.exponents()[0];
    if row.is_binary() {
        return format!("fields::binary::<{name}, {}, _>", top.div_ceil(128));
    }
    let [narrow, wide] = [LIMB_BITS, 52].map(|width| limbs_for(top + 1, width));
    format!("fields::prime::<{name}, {narrow}, {}, {wide}, _>", narrow.div_ceil(2))
}

fn opener(row: &Row) -> String {
    format!(
        "{wrapper}(Open {{
            params: const {{ &named::{constant}.params }},
            window: {window}, endomorphism: {endomorphism}, suite: {suite}, seed,
        }})",
        wrapper = match row.optional("ristrettoOf") {
            _ if row.is_listed() && row.optional("suite").is_some() => "OpenWeierstrass::<true>",
            _ if row.is_listed() => "OpenWeierstrass::<false>",
            Some(_) => "OpenEdwards::<true>",
            None => "OpenEdwards::<false>",
        },
        suite = match row.optional("suite") {
            Some(name) => format!("Some(&crate::maps::suites::{name})"),
            None => "None".into(),
        },
        constant = constant_name(row),
        window = row.integer("window"),
        endomorphism = match row.optional("endomorphism") {
            Some(name) => format!("Some(&crate::mul::glv::{name})"),
            None => "None".into(),
        },
    )
}
