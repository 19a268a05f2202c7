// Reads an encrypted key, and prints its scalar as Java has it and the key encrypted anew.
import java.io.*;
import java.security.Security;
import java.security.interfaces.ECPrivateKey;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.*;
import org.bouncycastle.openssl.jcajce.*;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.bouncycastle.util.encoders.Hex;

class Reencrypt {
  public static void main(String[] arguments) throws Exception {
    Security.addProvider(new BouncyCastleProvider());
    char[] password = "word".toCharArray();
    var sealed = (PKCS8EncryptedPrivateKeyInfo) new PEMParser(new InputStreamReader(System.in)).readObject();
    var opener = new JceOpenSSLPKCS8DecryptorProviderBuilder().setProvider("BC").build(password);
    var key = new JcaPEMKeyConverter().setProvider("BC").getPrivateKey(sealed.decryptPrivateKeyInfo(opener));
    System.out.println(Hex.toHexString(((ECPrivateKey) key).getS().toByteArray()));

    var sealer = new JceOpenSSLPKCS8EncryptorBuilder(PKCS8Generator.AES_128_CBC).setProvider("BC");
    try (var out = new JcaPEMWriter(new OutputStreamWriter(System.out))) {
      out.writeObject(new JcaPKCS8Generator(key, sealer.setPassword(password).build()));
    }
  }
}
