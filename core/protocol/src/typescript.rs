//! Prints the TypeScript side of the protocol: a type, a writer and a reader for each choice and
//! each record, and an `Operation` for each operation.

use curvecraft_protocol::declare::{Declaration, Fields, Signature};
use curvecraft_protocol::{Hash, Numbered};

/// The words of `LikeThis` or `like_this`, in lower case.
fn words(name: &str) -> Vec<String> {
    let spaced = name.chars().flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c]));
    let spaced = spaced.collect::<String>().to_lowercase();
    spaced.split('_').filter(|word| !word.is_empty()).map(Into::into).collect()
}

fn constant(name: &str) -> String {
    words(name).join("_").to_uppercase()
}

fn camel(name: &str) -> String {
    let capital = |word: &String| word[..1].to_uppercase() + &word[1..];
    let words = words(name);
    words[0].clone() + &words[1..].iter().map(capital).collect::<String>()
}

/// How TypeScript handles a type.
struct Code {
    /// The type of what is written.
    written: String,
    /// The type of what is read.
    read_as: String,
    /// A call that writes the value `$` to `w`.
    write: String,
    /// An expression that reads one from `r`.
    read: String,
}

impl Code {
    /// For a type as Rust spells it.
    fn of(rust: &str) -> Self {
        let rust = rust.replace(' ', "").replace("<'a>", "").replace("&'a", "");
        let inside = |outer: &str| rust.strip_prefix(outer)?.strip_suffix('>').map(Self::of);
        let basic = |written: &str, read_as: &str, write: &str, read: &str| Self {
            written: written.into(),
            read_as: read_as.into(),
            write: format!("w.{write}($)"),
            read: format!("r.{read}()"),
        };
        match (rust.as_str(), inside("Option<"), inside("Vec<")) {
            ("bool", ..) => basic("boolean", "boolean", "flag", "flag"),
            ("u8", ..) => basic("number", "number", "byte", "byte"),
            ("u32" | "i32" | "usize", ..) => basic("number", "number", "number", "number"),
            ("Bytes" | "Vec<u8>", ..) => basic("Uint8Array", "Bytes", "bytes", "bytes"),
            ("Short", ..) => basic("Uint8Array", "Bytes", "short", "bytes"),
            ("Text", ..) => basic("Uint8Array | string", "Bytes", "text", "bytes"),
            ("str", ..) => basic("string", "string", "text", "text"),
            ("Raw", ..) => basic("never", "Bytes", "", "rest"),
            (_, Some(inner), _) => inner.within("optional", |inner| format!("{inner} | undefined")),
            (_, _, Some(inner)) => inner.within("list", |inner| format!("readonly ({inner})[]")),
            (name, ..) => Self {
                written: name.into(),
                read_as: format!("{name}Read"),
                write: format!("write{name}(w, $)"),
                read: format!("read{name}(r)"),
            },
        }
    }

    /// For a container of this type, which the method `method` writes and reads.
    fn within(self, method: &str, around: fn(&str) -> String) -> Self {
        Self {
            written: around(&self.written),
            read_as: around(&self.read_as),
            write: format!("w.{method}($, (each) => {})", self.write.replace('$', "each")),
            read: format!("r.{method}(() => {})", self.read),
        }
    }
}

/// What `show` makes of each field's name and code, in a row.
fn each_field(fields: Fields, show: impl Fn(&str, Code) -> String) -> String {
    fields.iter().map(|(name, rust)| show(&camel(name), Code::of(rust))).collect()
}

fn members(fields: Fields, side: fn(Code) -> String) -> String {
    format!(
        "{{ {}}}",
        each_field(fields, |name, code| format!("readonly {name}: {}; ", side(code)))
    )
}

fn writes(fields: Fields) -> String {
    each_field(fields, |name, code| format!("{}; ", code.write.replace('$', &format!("v.{name}"))))
}

fn choice(name: &str, values: &[(&str, &str)]) {
    let spell = |&(value, spelt): &(&str, &str)| match spelt {
        "" => words(value).join("-"),
        _ => spelt.into(),
    };
    let (list, values) = (constant(name) + "_NAMES", Vec::from_iter(values.iter().map(spell)));
    println!("export const {list} = {values:?} as const;");
    println!("export type {name} = (typeof {list})[number];");
    println!("export type {name}Read = {name};");
    println!(
        "export function write{name}(w: Writer, v: {name}): void {{ w.byte({list}.indexOf(v)); }}"
    );
    println!("export function read{name}(r: Reader): {name} {{ return {list}[r.byte()]; }}");
}

fn record(name: &str, fields: Fields) {
    let reads = each_field(fields, |name, code| format!("{name}: {}, ", code.read));
    println!("export interface {name} {}", members(fields, |code| code.written));
    println!("export interface {name}Read {}", members(fields, |code| code.read_as));
    println!("export function write{name}(w: Writer, v: {name}): void {{ {}}}", writes(fields));
    println!("export function read{name}(r: Reader): {name}Read {{ return {{ {reads}}}; }}");
}

fn operation(
    (scheme, numbers): (&str, [u8; 2]),
    Signature { name, fields, item, result }: &Signature,
) {
    let (item_type, write_item) = match *item {
        "" => ("undefined", "() => {}".into()),
        _ => (*item, format!("write{item}")),
    };
    let (result_type, read) = match *result {
        "" => ("true".into(), "() => true".into()),
        _ => (Code::of(result).read_as, format!("(r) => {}", Code::of(result).read)),
    };
    let (settings, unused) = (members(fields, |code| code.written), fields.is_empty());
    println!(
        "export const {}_{}: Operation<{settings}, {item_type}, {result_type}> = {{",
        constant(scheme),
        constant(name),
    );
    println!(
        "  write(w{}) {{ w.byte({}); w.byte({}); {}}},",
        if unused { "" } else { ", v" },
        numbers[0],
        numbers[1],
        writes(fields),
    );
    println!("  writeItem: {write_item},\n  read: {read},\n}};");
}

fn main() {
    println!("import type {{ Bytes, Operation, Reader, Writer }} from '../wire/operation.js';");
    for declaration in curvecraft_protocol::ALL.iter().copied().flatten() {
        match *declaration {
            Declaration::Choice(name, values) => choice(name, values),
            Declaration::Record(name, fields) => record(name, fields),
            Declaration::Operations(scheme, number, signatures) => {
                for (index, signature) in (0..).zip(signatures) {
                    operation((scheme, [number, index]), signature);
                }
            }
        }
    }
    let lengths: Vec<_> = Hash::ALL.iter().map(|hash| hash.length()).collect();
    println!("export const HASH_LENGTHS = {lengths:?} as const;");
}
