/** The numbers of the Edwards curves that only the lab has. Each has a = 1 and the cofactor 4. */
export const EDWARDS_NUMBERS: Readonly<
  Record<string, Record<'p' | 'd' | 'gx' | 'gy' | 'n', bigint>>
> = {
  curve1174: {
    p: 0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7n,
    d: -1174n,
    gx: 0x37fbb0cea308c479343aee7c029a190c021d96a492ecd6516123f27bce29edan,
    gy: 0x6b72f82d47fb7cc6656841169840e0c4fe2dee2af3f976ba4ccb1bf9b46360en,
    n: 0x1fffffffffffffffffffffffffffffff77965c4dfd307348944d45fd166c971n,
  },
  e222: {
    p: 0x3fffffffffffffffffffffffffffffffffffffffffffffffffffff8bn,
    d: 160102n,
    gx: 0x19b12bb156a389e55c9768c303316d07c23adab3736eb2bc3eb54e51n,
    gy: 28n,
    n: 0xffffffffffffffffffffffffffff70cbc95e932f802f31423598cbfn,
  },
  edwards448: {
    p: 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffffffffffffffffffffffffffffffffffffffffffffffffffffn,
    d: -39081n,
    gx: 0x4f1970c66bed0ded221d15a622bf36da9e146570470f1767ea6de324a3d3a46412ae1af72ab66511433b80e18b00938e2626a82bc70cc05en,
    gy: 0x693f46716eb6bc248876203756c9c7624bea73736ca3984087789c1e05a0c2d73ad3ff1ce67c39c4fdbd132c4ed7c8ad9808795bf230fa14n,
    n: 0x3fffffffffffffffffffffffffffffffffffffffffffffffffffffff7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3n,
  },
};
