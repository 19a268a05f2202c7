/**
 * The usual names of curves that the package lacks, for errors. Under each arc of OIDs they stand at
 * their last number, with a dash for a gap.
 */
export const OTHER_CURVES: Readonly<Record<string, string>> = {
  '1.3.132.0.':
    '- - sect163r1 - sect113r1 sect113r2 secp112r1 secp112r2 - secp160k1 - - - - - - - - - - ' +
    '- - sect131r1 sect131r2 sect193r1 sect193r2 - - secp128r1 secp128r2 secp160r2 secp192k1 ' +
    'secp224k1',
  '1.2.840.10045.3.1.': '- - prime192v2 prime192v3 prime239v1 prime239v2 prime239v3',
  '1.2.840.10045.3.0.':
    '- - c2pnb163v2 c2pnb163v3 c2pnb176v1 c2tnb191v1 c2tnb191v2 c2tnb191v3 - - c2pnb208w1 ' +
    'c2tnb239v1 c2tnb239v2 c2tnb239v3 - - c2pnb272w1 c2pnb304w1 c2tnb359v1 c2pnb368w1 ' +
    'c2tnb431r1',
  '2.23.43.1.4.':
    '- wap-wsg-idm-ecid-wtls1 - - wap-wsg-idm-ecid-wtls4 - wap-wsg-idm-ecid-wtls6 ' +
    'wap-wsg-idm-ecid-wtls7 wap-wsg-idm-ecid-wtls8 wap-wsg-idm-ecid-wtls9',
  '1.3.36.3.3.2.8.1.1.':
    '- brainpoolP160r1 brainpoolP160t1 - brainpoolP192t1 - brainpoolP224t1 - brainpoolP256t1 ' +
    '- brainpoolP320t1 - brainpoolP384t1 - brainpoolP512t1',
  '1.2.250.1.223.101.256.': '- FRP256v1',
};
