import java.security.KeyFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;
import javax.crypto.Cipher;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.jce.spec.IESParameterSpec;

/** Takes a PKCS#8 key, its SPKI and a ciphertext. Prints the message, and a new ciphertext of it. */
class Ecies {
  public static void main(String[] arguments) throws Exception {
    var hex = HexFormat.of();
    var provider = new BouncyCastleProvider();
    var keys = KeyFactory.getInstance("EC", provider);
    var cipher = Cipher.getInstance("ECIESwithSHA256", provider);
    var parameters = new IESParameterSpec(null, null, 256);

    var secretKey = keys.generatePrivate(new PKCS8EncodedKeySpec(hex.parseHex(arguments[0])));
    cipher.init(Cipher.DECRYPT_MODE, secretKey, parameters);
    var message = cipher.doFinal(hex.parseHex(arguments[2]));

    var publicKey = keys.generatePublic(new X509EncodedKeySpec(hex.parseHex(arguments[1])));
    cipher.init(Cipher.ENCRYPT_MODE, publicKey, parameters);
    System.out.print(hex.formatHex(message) + " " + hex.formatHex(cipher.doFinal(message)));
  }
}
