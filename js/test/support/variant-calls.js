// For the checks of secrets. The function uses nothing around it, so that a thread can run its text.

/** The calls that only EdDSA and SM2 have, on this secret key and the other side's public key. */
export function variantCalls(curve, secretKey, peerPublicKey) {
  const exchange = {
    role: 'initiator',
    secretKey,
    ephemeralSecretKey: secretKey,
    peerPublicKey,
    peerEphemeralPublicKey: peerPublicKey,
    length: 48,
  };
  return {
    ...(curve.name.startsWith('ed') && {
      'sign.ph': () => curve.sign('message', secretKey, { variant: 'ph', context: 'context' }),
    }),
    ...(curve.keyExchange && { keyExchange: () => curve.keyExchange(exchange) }),
  };
}
