package org.smsrelay.tools.apk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.smsrelay.tools.Words.tr;

import com.android.apksig.ApkSigner;
import com.android.apksig.apk.ApkFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import org.smsrelay.tools.UserError;
import org.smsrelay.tools.install.Program;
import org.smsrelay.tools.process.DurableFiles;
import org.smsrelay.tools.process.FolderLock;
import org.smsrelay.tools.process.Home;

/** Signs an APK with the installation's own key. Android updates an app only from an APK with the same key. */
public final class AppSigner {
    private static final String ALIAS = "app";
    private static final int MIN_SDK = 26;

    /** The format demands one. It is the file's mode that guards the key. */
    private static final String PASSWORD = "android";

    private final Path folder;

    public AppSigner(Home home) {
        folder = home.folder("app");
    }

    public Path key() {
        return folder.resolve("signing-key.p12");
    }

    /** Returns the signed copy, which bears no other signature. */
    public Path sign(Path apk) {
        return FolderLock.holding(folder.resolve("lock"), () -> {
            try {
                var draft = folder.resolve("draft.apk");
                new ApkSigner.Builder(List.of(signer()))
                        .setInputApk(apk.toFile())
                        .setOutputApk(draft.toFile())
                        .setMinSdkVersion(MIN_SDK)
                        .setV1SigningEnabled(false)
                        .build()
                        .sign();
                return Files.move(draft, folder.resolve("sms-relay.apk"), StandardCopyOption.ATOMIC_MOVE);
            } catch (ApkFormatException e) {
                throw new UserError(tr("%s is not an APK.", apk), e);
            } catch (IOException | GeneralSecurityException e) {
                throw new UserError(tr("Cannot sign %s with %s: %s", apk, key(), e.getMessage()), e);
            }
        });
    }

    private ApkSigner.SignerConfig signer() throws IOException, GeneralSecurityException {
        if (!Files.exists(key())) {
            generateKey();
        }
        var store = KeyStore.getInstance(key().toFile(), PASSWORD.toCharArray());
        return new ApkSigner.SignerConfig.Builder(
                        ALIAS, (PrivateKey) store.getKey(ALIAS, PASSWORD.toCharArray()), List.of((X509Certificate)
                                store.getCertificate(ALIAS)))
                .build();
    }

    private void generateKey() throws IOException {
        var draft = folder.resolve("draft.p12");
        Files.deleteIfExists(draft);
        var keytool = Program.at(Path.of(System.getProperty("java.home"), "bin", "keytool"))
                .withArguments("-genkeypair", "-keyalg", "RSA", "-keysize", "3072", "-validity", "36500")
                .withArguments("-alias", ALIAS, "-dname", "CN=SMS Relay")
                .command("-keystore", draft.toString(), "-storepass", PASSWORD)
                .redirectErrorStream(true)
                .start();
        var output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        if (keytool.onExit().join().exitValue() != 0) {
            throw new IOException(output.strip());
        }
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
        DurableFiles.move(draft, key(), StandardCopyOption.ATOMIC_MOVE);
    }
}
