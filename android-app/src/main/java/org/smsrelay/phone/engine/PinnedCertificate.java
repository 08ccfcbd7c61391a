package org.smsrelay.phone.engine;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** Trusts one certificate and no other. It is the server's identity, so neither its names nor its dates count. */
final class PinnedCertificate implements X509TrustManager {
    private static final HostnameVerifier ANY_NAME = (host, session) -> true;

    private final BigInteger fingerprint;
    private final SSLSocketFactory sockets;

    PinnedCertificate(String fingerprint) {
        this.fingerprint = new BigInteger(fingerprint, 16);
        try {
            var tls = SSLContext.getInstance("TLS");
            tls.init(null, new TrustManager[] {this}, null);
            this.sockets = tls.getSocketFactory();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    void applyTo(HttpsURLConnection call) {
        call.setSSLSocketFactory(sockets);
        call.setHostnameVerifier(ANY_NAME);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        try {
            if (fingerprint.equals(
                    new BigInteger(1, MessageDigest.getInstance("SHA-256").digest(chain[0].getEncoded())))) {
                return;
            }
        } catch (GeneralSecurityException e) {
            throw new CertificateException(e);
        }
        throw new CertificateException("The server's certificate is not the one that this phone was paired with");
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
        throw new CertificateException("A phone is never a server");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
