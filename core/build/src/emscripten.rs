//! Emscripten as a plain C compiler: its objects link into the Rust module with no runtime.

use std::process::{Child, Command};
use std::{env, fs, path::PathBuf};

/// The compiler, and the objects that it has been asked for.
pub struct Emscripten {
    emcc: PathBuf,
    out: PathBuf,
    objects: Vec<PathBuf>,
    running: Vec<Child>,
}

impl Emscripten {
    /// The compiler that the environment names, if the target is WebAssembly.
    pub fn find() -> Option<Self> {
        if env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("wasm32") {
            println!("cargo::rerun-if-changed=build.rs");
            return None;
        }
        println!("cargo::rerun-if-env-changed=CURVECRAFT_EMCC");
        let emcc = env::var_os("CURVECRAFT_EMCC").filter(|path| !path.is_empty())?.into();
        let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR").into();
        Some(Self { emcc, out, objects: Vec::new(), running: Vec::new() })
    }

    /// Starts to compile `source` with the macros `defines`, once for each `name`.
    pub fn compile(&mut self, source: &str, name: &str, defines: &[(&str, String)]) {
        let object = self.out.join(name).with_extension("o");
        if self.objects.contains(&object) {
            return;
        }
        let jobs = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok());
        if self.running.len() >= jobs.unwrap_or(1) {
            finish(self.running.remove(0));
        }
        self.running.push(start(
            Command::new(&self.emcc)
                .args(["-std=c11", "-O3", "-msimd128", "-ffreestanding", "-fvisibility=hidden"])
                .args(["-Wall", "-Wextra", "-Wconversion", "-Werror", "-c", source])
                .args(defines.iter().map(|(key, value)| format!("-D{key}={value}")))
                .arg("-o")
                .arg(&object),
        ));
        self.objects.push(object);
    }

    /// Archives the objects and has cargo link them.
    pub fn link(self) {
        self.running.into_iter().for_each(finish);
        let archive = self.out.join("libsimd128.a");
        // `emar` would keep the members of an earlier archive.
        let _ = fs::remove_file(&archive);
        let emar = self
            .emcc
            .with_file_name("emar")
            .with_extension(self.emcc.extension().unwrap_or_default());
        finish(start(Command::new(emar).arg("crs").arg(&archive).args(&self.objects)));
        println!("cargo::rustc-link-search=native={}", self.out.display());
        println!("cargo::rustc-link-lib=static=simd128");
    }
}

fn start(command: &mut Command) -> Child {
    command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"))
}

fn finish(mut child: Child) {
    assert!(child.wait().is_ok_and(|status| status.success()), "Emscripten failed");
}
