//! Which CPU-specific kernels may run.

/// A set of instructions that some kernel needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    /// x86-64: MULX, ADCX and ADOX, and AVX2 for table scans.
    Adx,
    /// x86-64: PCLMULQDQ, with AVX2.
    Pclmul,
    /// x86-64: AVX2, for lanes.
    Avx2,
    /// x86-64: VPCLMULQDQ, with AVX2.
    Avx2Vpclmul,
    /// x86-64: AVX-512 F, VL, DQ, BW and IFMA.
    Ifma,
    /// x86-64: AVX-512 F, VL, DQ, BW and VPCLMULQDQ.
    Vpclmul,
    /// AArch64: PMULL.
    Pmull,
}

/// Kernels that this CPU is known to run. Safe code can only take members away, which makes
/// [`Kernels::has`] the proof that `unsafe` blocks rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernels(u8);

impl Kernels {
    /// None: the portable twins only.
    pub const PORTABLE: Self = Self(0);

    /// All that this CPU has. A build with the software twin, which is slow, leaves out what that runs.
    pub fn detect() -> Self {
        let found = Self::PORTABLE;
        #[cfg(target_arch = "x86_64")]
        let found = {
            cpufeatures::new!(adx, "adx", "bmi2", "avx2");
            cpufeatures::new!(pclmul, "pclmulqdq", "avx2");
            cpufeatures::new!(avx512, "avx512f", "avx512vl", "avx512dq", "avx512bw");
            cpufeatures::new!(ifma, "avx512ifma");
            cpufeatures::new!(vpclmul, "vpclmulqdq");
            let is_real = !super::avx512::IS_TWIN;
            let (ifma, vpclmul) = (is_real && ifma::get(), is_real && vpclmul::get());
            found
                .with(Extension::Adx, adx::get())
                .with(Extension::Pclmul, pclmul::get())
                .with(Extension::Avx2, adx::get())
                .with(Extension::Avx2Vpclmul, pclmul::get() && vpclmul)
                .with(Extension::Ifma, avx512::get() && ifma)
                .with(Extension::Vpclmul, avx512::get() && vpclmul)
        };
        #[cfg(target_arch = "aarch64")]
        let found = {
            // The "aes" feature stands for the AES and PMULL instructions together.
            cpufeatures::new!(pmull, "aes");
            found.with(Extension::Pmull, pmull::get())
        };
        found
    }

    /// Adds ADX, which valgrind runs but hides from CPUID. For the constant-time check alone.
    #[cfg(feature = "valgrind")]
    pub fn with_hidden_adx(self) -> Self {
        self.with(Extension::Adx, true).with(Extension::Avx2, true)
    }

    /// All that this build can run here. A test build adds to the CPU's kernels those that the
    /// software twin of AVX-512 and VPCLMULQDQ runs.
    pub fn runnable() -> Self {
        use Extension::*;
        let cpu = Self::detect();
        if cfg!(feature = "avx512-twin") && cpu.has(Adx) && cpu.has(Pclmul) {
            return cpu.with(Ifma, true).with(Vpclmul, true).with(Avx2Vpclmul, true);
        }
        cpu
    }

    /// The same, held to the set that `CURVECRAFT_KERNELS` has this name for. Another name is no limit.
    pub fn held_to(self, name: &str) -> Self {
        use Extension::*;
        let beyond: &[Extension] = match name {
            "portable" => return Self::PORTABLE,
            "adx" => &[Ifma, Vpclmul, Avx2, Avx2Vpclmul],
            "avx2" => &[Ifma, Vpclmul],
            _ => &[],
        };
        beyond.iter().fold(self, |kernels, &extension| kernels.with(extension, false))
    }

    /// Each set that [`Kernels::runnable`] can be held to, once, the best first.
    pub fn each() -> alloc::vec::Vec<Self> {
        let mut sets =
            ["", "avx2", "adx", "portable"].map(|name| Self::runnable().held_to(name)).to_vec();
        sets.dedup();
        sets
    }

    /// Whether `extension` may be used.
    pub fn has(self, extension: Extension) -> bool {
        self.0 >> extension as u8 & 1 == 1
    }

    fn with(self, extension: Extension, present: bool) -> Self {
        Self(self.0 & !(1 << extension as u8) | u8::from(present) << extension as u8)
    }
}
