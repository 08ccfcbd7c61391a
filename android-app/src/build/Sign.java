import com.android.apksig.ApkSigner;
import com.android.apksig.ApkVerifier;
import com.android.apksig.KeyConfig;
import java.io.File;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;

/** Aligns and signs an APK, then verifies it as Android would. Arguments: key store, unsigned APK, signed APK. */
final class Sign {
    public static void main(String[] args) throws Exception {
        var password = "android".toCharArray();
        var store = KeyStore.getInstance(new File(args[0]), password);
        var key = new KeyConfig.Jca((PrivateKey) store.getKey("app", password));
        var certificates = List.of((X509Certificate) store.getCertificate("app"));
        var signed = new File(args[2]);
        new ApkSigner.Builder(List.of(new ApkSigner.SignerConfig.Builder("app", key, certificates).build()))
                .setInputApk(new File(args[1]))
                .setOutputApk(signed)
                .setV1SigningEnabled(false)
                .setAlignmentPreserved(false)
                .build()
                .sign();
        var verdict = new ApkVerifier.Builder(signed).build().verify();
        if (!verdict.isVerified()) {
            throw new IllegalStateException("The APK's signature does not verify: " + verdict.getAllErrors());
        }
    }
}
