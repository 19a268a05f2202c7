//! The domain parameters of the named curves, as their standards print them.
//!
//! This file depends on nothing, because the build script reads it too.

/// The form of a curve's equation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// y² = x³ + ax + b over a prime field.
    Prime,
    /// y² + xy = x³ + ax² + b over a binary field.
    Binary,
    /// x² + y² = 1 + dx²y² over a prime field, with d kept in `b`. In the lab only.
    Edwards,
}

/// A named curve. Numbers are in hexadecimal.
#[derive(Debug)]
pub struct Named {
    /// The name that the package exports it under, and its Cargo feature.
    pub name: &'static str,
    /// The form of its equation.
    pub family: Family,
    /// The field's prime, or its reduction polynomial with one bit per coefficient.
    pub modulus: &'static str,
    /// The coefficient a.
    pub a: &'static str,
    /// The coefficient b.
    pub b: &'static str,
    /// The generator's x.
    pub gx: &'static str,
    /// The generator's y.
    pub gy: &'static str,
    /// The generator's order.
    pub n: &'static str,
    /// The cofactor.
    pub h: u8,
}

impl Named {
    /// Its place in [`ALL`]. Used in a constant, it keeps the other curves out of a build.
    pub const fn index(&self) -> usize {
        let mut index = 0;
        while !ALL[index].name.eq_ignore_ascii_case(self.name) {
            index += 1;
        }
        index
    }
}

/// Every named curve. A curve's place here is its number in requests.
pub const ALL: [&Named; 23] = [
    &SECP160R1,
    &P192,
    &P224,
    &P256,
    &P384,
    &P521,
    &SECP256K1,
    &SM2,
    &BRAINPOOL_P256R1,
    &BRAINPOOL_P384R1,
    &BRAINPOOL_P512R1,
    &K163,
    &B163,
    &K233,
    &B233,
    &SECT239K1,
    &K283,
    &B283,
    &K409,
    &B409,
    &K571,
    &B571,
    &WTLS5,
];

/// SEC 2's secp160r1. Its order is a bit longer than its field.
pub const SECP160R1: Named = Named {
    name: "secp160r1",
    family: Family::Prime,
    modulus: "ffffffffffffffffffffffffffffffff7fffffff",
    a: "ffffffffffffffffffffffffffffffff7ffffffc",
    b: "1c97befc54bd7a8b65acf89f81d4d4adc565fa45",
    gx: "4a96b5688ef573284664698968c38bb913cbfc82",
    gy: "23a628553168947d59dcc912042351377ac5fb32",
    n: "100000000000000000001f4c8f927aed3ca752257",
    h: 1,
};

/// NIST P-192.
pub const P192: Named = Named {
    name: "p192",
    family: Family::Prime,
    modulus: "fffffffffffffffffffffffffffffffeffffffffffffffff",
    a: "fffffffffffffffffffffffffffffffefffffffffffffffc",
    b: "64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1",
    gx: "188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012",
    gy: "7192b95ffc8da78631011ed6b24cdd573f977a11e794811",
    n: "ffffffffffffffffffffffff99def836146bc9b1b4d22831",
    h: 1,
};

/// NIST P-224.
pub const P224: Named = Named {
    name: "p224",
    family: Family::Prime,
    modulus: "ffffffffffffffffffffffffffffffff000000000000000000000001",
    a: "fffffffffffffffffffffffffffffffefffffffffffffffffffffffe",
    b: "b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4",
    gx: "b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21",
    gy: "bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34",
    n: "ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d",
    h: 1,
};

/// NIST P-256.
pub const P256: Named = Named {
    name: "p256",
    family: Family::Prime,
    modulus: "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
    a: "ffffffff00000001000000000000000000000000fffffffffffffffffffffffc",
    b: "5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b",
    gx: "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296",
    gy: "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5",
    n: "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551",
    h: 1,
};

/// NIST P-384.
pub const P384: Named = Named {
    name: "p384",
    family: Family::Prime,
    modulus: "ffffffffffffffffffffffffffffffff\
        fffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff",
    a: "ffffffffffffffffffffffffffffffff\
        fffffffffffffffffffffffffffffffeffffffff0000000000000000fffffffc",
    b: "b3312fa7e23ee7e4988e056be3f82d19\
        181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef",
    gx: "aa87ca22be8b05378eb1c71ef320ad74\
        6e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7",
    gy: "3617de4a96262c6f5d9e98bf9292dc29\
        f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f",
    n: "ffffffffffffffffffffffffffffffff\
        ffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973",
    h: 1,
};

/// NIST P-521.
pub const P521: Named = Named {
    name: "p521",
    family: Family::Prime,
    modulus: "1ff\
        ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff\
        ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
    a: "1ff\
        ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff\
        fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc",
    b: "51\
        953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e1\
        56193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00",
    gx: "c6\
        858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dba\
        a14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66",
    gy: "118\
        39296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662c\
        97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650",
    n: "1ff\
        fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa\
        51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409",
    h: 1,
};

/// SEC 2's secp256k1.
pub const SECP256K1: Named = Named {
    name: "secp256k1",
    family: Family::Prime,
    modulus: "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f",
    a: "0",
    b: "7",
    gx: "79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798",
    gy: "483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8",
    n: "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141",
    h: 1,
};

/// The curve of GB/T 32918.5.
pub const SM2: Named = Named {
    name: "sm2",
    family: Family::Prime,
    modulus: "fffffffeffffffffffffffffffffffffffffffff00000000ffffffffffffffff",
    a: "fffffffeffffffffffffffffffffffffffffffff00000000fffffffffffffffc",
    b: "28e9fa9e9d9f5e344d5a9e4bcf6509a7f39789f515ab8f92ddbcbd414d940e93",
    gx: "32c4ae2c1f1981195f9904466a39c9948fe30bbff2660be1715a4589334c74c7",
    gy: "bc3736a2f4f6779c59bdcee36b692153d0a9877cc62a474002df32e52139f0a0",
    n: "fffffffeffffffffffffffffffffffff7203df6b21c6052b53bbf40939d54123",
    h: 1,
};

/// RFC 5639's brainpoolP256r1.
pub const BRAINPOOL_P256R1: Named = Named {
    name: "brainpoolP256r1",
    family: Family::Prime,
    modulus: "a9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377",
    a: "7d5a0975fc2c3057eef67530417affe7fb8055c126dc5c6ce94a4b44f330b5d9",
    b: "26dc5c6ce94a4b44f330b5d9bbd77cbf958416295cf7e1ce6bccdc18ff8c07b6",
    gx: "8bd2aeb9cb7e57cb2c4b482ffc81b7afb9de27e1e3bd23c23a4453bd9ace3262",
    gy: "547ef835c3dac4fd97f8461a14611dc9c27745132ded8e545c1d54c72f046997",
    n: "a9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7",
    h: 1,
};

/// RFC 5639's brainpoolP384r1.
pub const BRAINPOOL_P384R1: Named = Named {
    name: "brainpoolP384r1",
    family: Family::Prime,
    modulus: "8cb91e82a3386d280f5d6f7e50e641df\
        152f7109ed5456b412b1da197fb71123acd3a729901d1a71874700133107ec53",
    a: "7bc382c63d8c150c3c72080ace05afa0\
        c2bea28e4fb22787139165efba91f90f8aa5814a503ad4eb04a8c7dd22ce2826",
    b: "4a8c7dd22ce28268b39b55416f0447c\
        2fb77de107dcd2a62e880ea53eeb62d57cb4390295dbc9943ab78696fa504c11",
    gx: "1d1c64f068cf45ffa2a63a81b7c13f6b\
        8847a3e77ef14fe3db7fcafe0cbd10e8e826e03436d646aaef87b2e247d4af1e",
    gy: "8abe1d7520f9c2a45cb1eb8e95cfd552\
        62b70b29feec5864e19c054ff99129280e4646217791811142820341263c5315",
    n: "8cb91e82a3386d280f5d6f7e50e641df\
        152f7109ed5456b31f166e6cac0425a7cf3ab6af6b7fc3103b883202e9046565",
    h: 1,
};

/// RFC 5639's brainpoolP512r1.
pub const BRAINPOOL_P512R1: Named = Named {
    name: "brainpoolP512r1",
    family: Family::Prime,
    modulus: "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca70330871\
        7d4d9b009bc66842aecda12ae6a380e62881ff2f2d82c68528aa6056583a48f3",
    a: "7830a3318b603b89e2327145ac234cc594cbdd8d3df91610a83441caea9863bc\
        2ded5d5aa8253aa10a2ef1c98b9ac8b57f1117a72bf2c7b9e7c1ac4d77fc94ca",
    b: "3df91610a83441caea9863bc2ded5d5aa8253aa10a2ef1c98b9ac8b57f1117a7\
        2bf2c7b9e7c1ac4d77fc94cadc083e67984050b75ebae5dd2809bd638016f723",
    gx: "81aee4bdd82ed9645a21322e9c4c6a9385ed9f70b5d916c1b43b62eef4d0098e\
        ff3b1f78e2d0d48d50d1687b93b97d5f7c6d5047406a5e688b352209bcb9f822",
    gy: "7dde385d566332ecc0eabfa9cf7822fdf209f70024a57b1aa000c55b881f8111\
        b2dcde494a5f485e5bca4bd88a2763aed1ca2b2fa8f0540678cd1e0f3ad80892",
    n: "aadd9db8dbe9c48b3fd4e6ae33c9fc07cb308db3b3c9d20ed6639cca70330870\
        553e5c414ca92619418661197fac10471db1d381085ddaddb58796829ca90069",
    h: 1,
};

/// NIST K-163, which is also WTLS curve 3.
pub const K163: Named = Named {
    name: "k163",
    family: Family::Binary,
    modulus: "800000000000000000000000000000000000000c9",
    a: "1",
    b: "1",
    gx: "2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8",
    gy: "289070fb05d38ff58321f2e800536d538ccdaa3d9",
    n: "4000000000000000000020108a2e0cc0d99f8a5ef",
    h: 2,
};

/// NIST B-163.
pub const B163: Named = Named {
    name: "b163",
    family: Family::Binary,
    modulus: "800000000000000000000000000000000000000c9",
    a: "1",
    b: "20a601907b8c953ca1481eb10512f78744a3205fd",
    gx: "3f0eba16286a2d57ea0991168d4994637e8343e36",
    gy: "d51fbc6c71a0094fa2cdd545b11c5c0c797324f1",
    n: "40000000000000000000292fe77e70c12a4234c33",
    h: 2,
};

/// NIST K-233.
pub const K233: Named = Named {
    name: "k233",
    family: Family::Binary,
    modulus: "20000000000000000000000000000000000000004000000000000000001",
    a: "0",
    b: "1",
    gx: "17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126",
    gy: "1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3",
    n: "8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf",
    h: 4,
};

/// NIST B-233.
pub const B233: Named = Named {
    name: "b233",
    family: Family::Binary,
    modulus: "20000000000000000000000000000000000000004000000000000000001",
    a: "1",
    b: "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad",
    gx: "fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b",
    gy: "1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052",
    n: "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
    h: 2,
};

/// SEC 2's sect239k1.
pub const SECT239K1: Named = Named {
    name: "sect239k1",
    family: Family::Binary,
    modulus: "800000000000000000004000000000000000000000000000000000000001",
    a: "0",
    b: "1",
    gx: "29a0b6a887a983e9730988a68727a8b2d126c44cc2cc7b2a6555193035dc",
    gy: "76310804f12e549bdb011c103089e73510acb275fc312a5dc6b76553f0ca",
    n: "2000000000000000000000000000005a79fec67cb6e91f1c1da800e478a5",
    h: 4,
};

/// NIST K-283.
pub const K283: Named = Named {
    name: "k283",
    family: Family::Binary,
    modulus: "800000000000000000000000000000000000000000000000000000000000000000010a1",
    a: "0",
    b: "1",
    gx: "503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836",
    gy: "1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259",
    n: "1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61",
    h: 4,
};

/// NIST B-283.
pub const B283: Named = Named {
    name: "b283",
    family: Family::Binary,
    modulus: "800000000000000000000000000000000000000000000000000000000000000000010a1",
    a: "1",
    b: "27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5",
    gx: "5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053",
    gy: "3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4",
    n: "3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307",
    h: 2,
};

/// NIST K-409.
pub const K409: Named = Named {
    name: "k409",
    family: Family::Binary,
    modulus: "200000000000000000000000000000000000000\
        0000000000000000000000000000000000000000008000000000000000000001",
    a: "0",
    b: "1",
    gx: "60f05f658f49c1ad3ab1890f7184210efd0987\
        e307c84c27accfb8f9f67cc2c460189eb5aaaa62ee222eb1b35540cfe9023746",
    gy: "1e369050b7c4e42acba1dacbf04299c3460782f\
        918ea427e6325165e9ea10e3da5f6c42e9c55215aa9ca27a5863ec48d8e0286b",
    n: "7fffffffffffffffffffffffffffffffffffff\
        fffffffffffffe5f83b2d4ea20400ec4557d5ed3e3e7ca5b4b5c83b8e01e5fcf",
    h: 4,
};

/// NIST B-409.
pub const B409: Named = Named {
    name: "b409",
    family: Family::Binary,
    modulus: "200000000000000000000000000000000000000\
        0000000000000000000000000000000000000000008000000000000000000001",
    a: "1",
    b: "21a5c2c8ee9feb5c4b9a753b7b476b7fd6422e\
        f1f3dd674761fa99d6ac27c8a9a197b272822f6cd57a55aa4f50ae317b13545f",
    gx: "15d4860d088ddb3496b0c6064756260441cde4a\
        f1771d4db01ffe5b34e59703dc255a868a1180515603aeab60794e54bb7996a7",
    gy: "61b1cfab6be5f32bbfa78324ed106a7636b9c5\
        a7bd198d0158aa4f5488d08f38514f1fdf4b4f40d2181b3681c364ba0273c706",
    n: "100000000000000000000000000000000000000\
        00000000000001e2aad6a612f33307be5fa47c3c9e052f838164cd37d9a21173",
    h: 2,
};

/// NIST K-571.
pub const K571: Named = Named {
    name: "k571",
    family: Family::Binary,
    modulus: "800000000000000\
        0000000000000000000000000000000000000000000000000000000000000000\
        0000000000000000000000000000000000000000000000000000000000000425",
    a: "0",
    b: "1",
    gx: "26eb7a859923fbc\
        82189631f8103fe4ac9ca2970012d5d46024804801841ca44370958493b205e6\
        47da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972",
    gy: "349dc807f4fbf37\
        4f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0ac44aea7\
        4fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3",
    n: "200000000000000\
        00000000000000000000000000000000000000000000000000000000131850e1\
        f19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001",
    h: 4,
};

/// NIST B-571.
pub const B571: Named = Named {
    name: "b571",
    family: Family::Binary,
    modulus: "800000000000000\
        0000000000000000000000000000000000000000000000000000000000000000\
        0000000000000000000000000000000000000000000000000000000000000425",
    a: "1",
    b: "2f40e7e2221f295\
        de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8efa5933\
        2be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a",
    gx: "303001d34b85629\
        6c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f4c0d293\
        cdd711a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19",
    gy: "37bf27342da639b\
        6dccfffeb73d69d78c6c27a6009cbbca1980f8533921e8a684423e43bab08a57\
        6291af8f461bb2a8b3531d2f0485c19b16e2f1516e23dd3c1a4827af1b8ac15b",
    n: "3ffffffffffffff\
        ffffffffffffffffffffffffffffffffffffffffffffffffffffffffe661ce18\
        ff55987308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47",
    h: 2,
};

/// WTLS curve 5, which is X9.62's c2pnb163v1.
pub const WTLS5: Named = Named {
    name: "wtls5",
    family: Family::Binary,
    modulus: "80000000000000000000000000000000000000107",
    a: "72546b5435234a422e0789675f432c89435de5242",
    b: "c9517d06d5240d3cff38c74b20b6cd4d6f9dd4d9",
    gx: "7af69989546103d79329fcc3d74880f33bbe803cb",
    gy: "1ec23211b5966adea1d3f87f7ea5848aef0b7ca9f",
    n: "400000000000000000001e60fc8821cc74daeafc1",
    h: 2,
};
