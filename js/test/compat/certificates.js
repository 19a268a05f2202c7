// Self-signed certificates from two libraries that take a WebCrypto. Each checks its own.
import 'reflect-metadata';
import * as x509 from '@peculiar/x509';
import * as asn1js from 'asn1js';
import { crypto } from 'curvecraft/compat/webcrypto';
import * as pkijs from 'pkijs';

export const CERTIFIED = ['secp256k1', 'brainpoolP256r1', 'k283'];

const [notBefore, notAfter] = [new Date('2020-01-01'), new Date('2049-01-01')];
const algorithmOf = ({ name }) => ({
  name: 'ECDSA',
  namedCurve: name === 'secp256k1' ? 'K-256' : name,
  hash: 'SHA-256',
});
const generate = (subject) =>
  crypto.subtle.generateKey(algorithmOf(subject), false, ['sign', 'verify']);

async function byPeculiar(subject) {
  const signingAlgorithm = algorithmOf(subject);
  x509.AsnEcSignatureFormatter.namedCurveSize.set(signingAlgorithm.namedCurve, subject.orderBytes);
  const keys = await generate(subject);
  const made = await x509.X509CertificateGenerator.createSelfSigned(
    { name: 'CN=me', notBefore, notAfter, signingAlgorithm, keys },
    crypto,
  );
  const isValid = await new x509.X509Certificate(made.rawData).verify(
    { publicKey: keys.publicKey },
    crypto,
  );
  return { der: new Uint8Array(made.rawData), isValid };
}

/** pkijs has a second list of curves, which only a subclass can lengthen. */
class Engine extends pkijs.CryptoEngine {
  getAlgorithmByOID(oid, ...rest) {
    return pkijs.ECNamedCurves.find(oid) ?? super.getAlgorithmByOID(oid, ...rest);
  }
}

async function byPkijs(subject) {
  // It looks a curve up by the `crv` of its JWK too.
  for (const name of [subject.name, algorithmOf(subject).namedCurve])
    pkijs.ECNamedCurves.register(name, subject.oid, subject.orderBytes);
  const engine = new Engine({ name: 'curvecraft', crypto });
  const [keys, made] = [await generate(subject), new pkijs.Certificate()];
  const name = new pkijs.AttributeTypeAndValue({
    type: '2.5.4.3',
    value: new asn1js.Utf8String({ value: 'me' }),
  });
  for (const party of [made.issuer, made.subject]) party.typesAndValues.push(name);
  made.serialNumber = new asn1js.Integer({ value: 1 });
  [made.notBefore.value, made.notAfter.value] = [notBefore, notAfter];
  await made.subjectPublicKeyInfo.importKey(keys.publicKey, engine);
  await made.sign(keys.privateKey, 'SHA-256', engine);
  const der = new Uint8Array(made.toSchema(true).toBER());
  return { der, isValid: await pkijs.Certificate.fromBER(der).verify(undefined, engine) };
}

export const MAKERS = Object.entries({ '@peculiar/x509': byPeculiar, pkijs: byPkijs });
