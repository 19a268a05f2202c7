// Runs both sides of an SM2 key exchange for each line of its input. A line holds, in hexadecimal and
// with commas, the initiator's secret key, ephemeral secret key and ID, the same of the responder, and
// the key's length in bytes. It prints the key, the initiator's tag and the responder's.
import java.io.*;
import java.math.BigInteger;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.crypto.CipherParameters;
import org.bouncycastle.crypto.agreement.SM2KeyExchange;
import org.bouncycastle.crypto.params.*;
import org.bouncycastle.util.encoders.Hex;

class Sm2Exchange {
  static final ECDomainParameters CURVE = new ECDomainParameters(CustomNamedCurves.getByName("sm2p256v1"));

  record Side(SM2KeyExchange exchange, CipherParameters published) {}

  static Side side(boolean initiates, String secretKey, String ephemeralKey, String id) {
    var d = new ECPrivateKeyParameters(new BigInteger(secretKey, 16), CURVE);
    var r = new ECPrivateKeyParameters(new BigInteger(ephemeralKey, 16), CURVE);
    var exchange = new SM2KeyExchange();
    exchange.init(new ParametersWithID(new SM2KeyExchangePrivateParameters(initiates, d, r), Hex.decode(id)));
    var keys = new SM2KeyExchangePublicParameters(publicKey(d), publicKey(r));
    return new Side(exchange, new ParametersWithID(keys, Hex.decode(id)));
  }

  static ECPublicKeyParameters publicKey(ECPrivateKeyParameters key) {
    return new ECPublicKeyParameters(CURVE.getG().multiply(key.getD()), CURVE);
  }

  public static void main(String[] arguments) {
    new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
      var fields = line.split(",");
      var a = side(true, fields[0], fields[1], fields[2]);
      var b = side(false, fields[3], fields[4], fields[5]);
      int bits = 8 * Integer.parseInt(fields[6], 16);
      var tagOfB = b.exchange.calculateKeyWithConfirmation(bits, null, a.published)[1];
      var ofA = a.exchange.calculateKeyWithConfirmation(bits, tagOfB, b.published);
      System.out.println(String.join(",", Hex.toHexString(ofA[0]), Hex.toHexString(ofA[1]), Hex.toHexString(tagOfB)));
    });
  }
}
