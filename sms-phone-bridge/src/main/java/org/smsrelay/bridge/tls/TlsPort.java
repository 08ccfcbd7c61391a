package org.smsrelay.bridge.tls;

import org.apache.catalina.connector.Connector;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.tomcat.util.net.SSLHostConfig;
import org.apache.tomcat.util.net.SSLHostConfigCertificate;
import org.apache.tomcat.util.threads.VirtualThreadExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.smsrelay.common.PhoneSettings;
import org.smsrelay.common.RelaySettings;
import org.smsrelay.common.web.WatchedProtocol;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/** Serves TLS on the port of {@code sms.phone.public-url}: beside the plain port, or in its place if it is the same. */
@Component
final class TlsPort implements WebServerFactoryCustomizer<TomcatServletWebServerFactory> {
    private static final Logger LOG = LoggerFactory.getLogger(TlsPort.class);

    /** Fewer than on the plain port, which shares the heap: TLS needs more buffers, and phones are few. */
    private static final int MAX_CONNECTIONS = 250;

    private final PhoneSettings settings;
    private final Certificates certificates;

    TlsPort(RelaySettings settings, Certificates certificates) {
        this.settings = settings.phone();
        this.certificates = certificates;
    }

    @Override
    public void customize(TomcatServletWebServerFactory server) {
        settings.ownTlsPort().ifPresent(port -> {
            LOG.info("Phones connect to {}, served with TLS on port {}", settings.publicUrl(), port);
            if (port == server.getPort()) {
                server.addConnectorCustomizers(this::secure);
            } else {
                server.addAdditionalConnectors(connectorOn(port));
            }
        });
    }

    /** Spring's server settings reach only its own connector, so these repeat them. */
    private Connector connectorOn(int port) {
        var protocol = new WatchedProtocol();
        protocol.setExecutor(new VirtualThreadExecutor("tls-"));
        protocol.setConnectionTimeout(10_000);
        protocol.setKeepAliveTimeout(75_000);
        protocol.setMaxSwallowSize(-1);
        protocol.setMaxConnections(MAX_CONNECTIONS);
        protocol.setAcceptCount(1000);
        var connector = new Connector(protocol);
        connector.setPort(port);
        secure(connector);
        return connector;
    }

    private void secure(Connector connector) {
        var host = new SSLHostConfig();
        var certificate = new SSLHostConfigCertificate(host, SSLHostConfigCertificate.Type.EC);
        certificate.setCertificateKeystore(certificates.keyStore());
        certificate.setCertificateKeyAlias(Certificates.ALIAS);
        certificate.setCertificateKeystorePassword(Certificates.PASSWORD);
        host.addCertificate(certificate);
        var protocol = (Http11NioProtocol) connector.getProtocolHandler();
        protocol.setAddress(settings.tlsAddress());
        protocol.setSSLEnabled(true);
        protocol.addSslHostConfig(host);
        connector.setScheme("https");
        connector.setSecure(true);
    }
}
