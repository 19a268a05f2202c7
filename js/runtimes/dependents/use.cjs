// What elliptic's dependents make of fixed inputs. The same file runs on elliptic and on the drop-in.
const { createSign, createVerify } = require('browserify-sign/browser');
const createECDH = require('create-ecdh/browser');
const { Wallet, utils } = require('ethers');
const jwkToPem = require('jwk-to-pem');
const secp256k1 = require('secp256k1/elliptic');

const hex = (bytes) => Buffer.from(bytes).toString('hex');
const [one, two, digest] = [1, 2, 3].map((byte) => Buffer.alloc(32, byte));

function onNistCurve([crv, name]) {
  const [ours, other] = [one, two].map((key) => createECDH(name).setPrivateKey(key));
  const jwk = { kty: 'EC', crv, d: one.toString('base64') };
  const [secretPem, publicPem] = [jwkToPem(jwk, { private: true }), jwkToPem(jwk)];
  const signature = createSign('sha256').update('hello').sign(secretPem);
  const isValid = createVerify('sha256').update('hello').verify(publicPem, signature);
  return [
    ours.computeSecret(other.getPublicKey(null, 'compressed'), null, 'hex'),
    secretPem,
    hex(signature),
    isValid,
  ];
}

function byFallback() {
  const [key, other] = [secp256k1.publicKeyCreate(one), secp256k1.publicKeyCreate(two, false)];
  const { signature, recid } = secp256k1.ecdsaSign(digest, one, { data: two });
  const results = [
    signature,
    secp256k1.ecdsaSign(digest, one, { noncefn: () => two }).signature,
    secp256k1.ecdsaRecover(signature, recid, digest),
    secp256k1.ecdh(other, one),
    secp256k1.publicKeyNegate(key),
    secp256k1.publicKeyCombine([key, other]),
    secp256k1.publicKeyTweakAdd(key, two),
    secp256k1.publicKeyTweakMul(key, two),
  ];
  return [...results.map(hex), secp256k1.ecdsaVerify(signature, digest, key)];
}

async function byEthers() {
  const wallet = new Wallet(one);
  const signature = await wallet.signMessage('hello');
  const child = utils.HDNode.fromSeed(two).neuter().derivePath('0/1');
  const shared = new utils.SigningKey(one).computeSharedSecret(child.publicKey);
  return [
    signature,
    utils.verifyMessage('hello', signature) === wallet.address,
    child.address,
    shared,
  ];
}

module.exports = async () => ({
  nist: [
    ['P-256', 'prime256v1'],
    ['P-384', 'secp384r1'],
    ['P-521', 'secp521r1'],
  ].map(onNistCurve),
  fallback: byFallback(),
  ethers: await byEthers(),
});
