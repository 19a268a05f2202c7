// What the standards say of each curve, written apart from the package so as to check it.

// Export name, bits of the field, bits of the order, cofactor, OID, OpenSSL's name, other names.
const TABLE = [
  ['secp160r1', 160, 161, 1, '1.3.132.0.8', 'secp160r1'],
  ['p192', 192, 192, 1, '1.2.840.10045.3.1.1', 'prime192v1', 'P-192', 'secp192r1'],
  [
    'p224',
    224,
    224,
    1,
    '1.3.132.0.33',
    'secp224r1',
    'P-224',
    'wap-wsg-idm-ecid-wtls12',
    '2.23.43.1.4.12',
  ],
  ['p256', 256, 256, 1, '1.2.840.10045.3.1.7', 'prime256v1', 'P-256', 'secp256r1'],
  ['p384', 384, 384, 1, '1.3.132.0.34', 'secp384r1', 'P-384'],
  ['p521', 521, 521, 1, '1.3.132.0.35', 'secp521r1', 'P-521'],
  ['secp256k1', 256, 256, 1, '1.3.132.0.10', 'secp256k1'],
  ['sm2', 256, 256, 1, '1.2.156.10197.1.301', 'SM2'],
  ['brainpoolP192r1', 192, 192, 1, '1.3.36.3.3.2.8.1.1.3', 'brainpoolP192r1'],
  ['brainpoolP224r1', 224, 224, 1, '1.3.36.3.3.2.8.1.1.5', 'brainpoolP224r1'],
  ['brainpoolP256r1', 256, 256, 1, '1.3.36.3.3.2.8.1.1.7', 'brainpoolP256r1'],
  ['brainpoolP320r1', 320, 320, 1, '1.3.36.3.3.2.8.1.1.9', 'brainpoolP320r1'],
  ['brainpoolP384r1', 384, 384, 1, '1.3.36.3.3.2.8.1.1.11', 'brainpoolP384r1'],
  ['brainpoolP512r1', 512, 512, 1, '1.3.36.3.3.2.8.1.1.13', 'brainpoolP512r1'],
  [
    'k163',
    163,
    163,
    2,
    '1.3.132.0.1',
    'sect163k1',
    'K-163',
    'wap-wsg-idm-ecid-wtls3',
    '2.23.43.1.4.3',
  ],
  ['b163', 163, 163, 2, '1.3.132.0.15', 'sect163r2', 'B-163'],
  ['k233', 233, 232, 4, '1.3.132.0.26', 'sect233k1', 'K-233'],
  ['b233', 233, 233, 2, '1.3.132.0.27', 'sect233r1', 'B-233'],
  ['sect239k1', 239, 238, 4, '1.3.132.0.3', 'sect239k1'],
  ['k283', 283, 281, 4, '1.3.132.0.16', 'sect283k1', 'K-283'],
  ['b283', 283, 282, 2, '1.3.132.0.17', 'sect283r1', 'B-283'],
  ['k409', 409, 407, 4, '1.3.132.0.36', 'sect409k1', 'K-409'],
  ['b409', 409, 409, 2, '1.3.132.0.37', 'sect409r1', 'B-409'],
  ['k571', 571, 570, 4, '1.3.132.0.38', 'sect571k1', 'K-571'],
  ['b571', 571, 570, 2, '1.3.132.0.39', 'sect571r1', 'B-571'],
  [
    'wtls5',
    163,
    163,
    2,
    '2.23.43.1.4.5',
    'wap-wsg-idm-ecid-wtls5',
    'c2pnb163v1',
    '1.2.840.10045.3.0.1',
  ],
];

/** The digest length of each hash, in bytes. */
export const HASHES = { sha1: 20, sha224: 28, sha256: 32, sha384: 48, sha512: 64, sm3: 32 };

const ecdsaHash = (bits) => (bits <= 283 ? 'sha256' : bits <= 409 ? 'sha384' : 'sha512');

/** One record per curve. */
export const FACTS = TABLE.map(
  ([name, fieldBits, orderBits, cofactor, oid, openssl, ...others]) => ({
    name,
    oid,
    openssl,
    aliases: [oid, openssl, ...others],
    fieldBits,
    orderBits,
    fieldBytes: Math.ceil(fieldBits / 8),
    orderBytes: Math.ceil(orderBits / 8),
    cofactor,
    binary: cofactor > 1,
    ecdsa: name !== 'sm2',
    recovers: cofactor === 1 && name !== 'sm2',
    hash: name === 'sm2' ? 'sm3' : ecdsaHash(orderBits),
  }),
);
