//! Emscripten as a plain C compiler: its objects link into the Rust module with no runtime.

use std::{env, fs, path::PathBuf, process::Command};

/// The compiler, and the objects that it has made.
pub struct Emscripten {
    emcc: PathBuf,
    out: PathBuf,
    objects: Vec<PathBuf>,
}

impl Emscripten {
    /// The compiler that the environment names.
    pub fn find() -> Option<Self> {
        let emcc = env::var_os("CURVECRAFT_EMCC").filter(|path| !path.is_empty())?;
        let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
        Some(Self { emcc: emcc.into(), out: out.into(), objects: Vec::new() })
    }

    /// Compiles `simd/{source}` with the macros `defines`, once for each `name`.
    pub fn compile(&mut self, source: &str, name: &str, defines: &[(&str, String)]) {
        let object = self.out.join(name).with_extension("o");
        if self.objects.contains(&object) {
            return;
        }
        run(Command::new(&self.emcc)
            .args(["-std=c11", "-O3", "-msimd128", "-ffreestanding", "-fvisibility=hidden"])
            .args(["-Wall", "-Wextra", "-Wconversion", "-Werror", "-c"])
            .args(defines.iter().map(|(key, value)| format!("-D{key}={value}")))
            .arg(PathBuf::from("simd").join(source))
            .arg("-o")
            .arg(&object));
        self.objects.push(object);
    }

    /// Archives the objects and has cargo link them.
    pub fn link(self) {
        let archive = self.out.join("libsimd128.a");
        // `emar` would keep the members of an earlier archive.
        let _ = fs::remove_file(&archive);
        let emar = self
            .emcc
            .with_file_name("emar")
            .with_extension(self.emcc.extension().unwrap_or_default());
        run(Command::new(emar).arg("crs").arg(&archive).args(&self.objects));
        println!("cargo::rustc-link-search=native={}", self.out.display());
        println!("cargo::rustc-link-lib=static=simd128");
    }
}

fn run(command: &mut Command) {
    let status = command.status().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(status.success(), "{command:?} failed");
}
