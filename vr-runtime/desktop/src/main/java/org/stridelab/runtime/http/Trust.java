package org.stridelab.runtime.http;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;
import org.stridelab.protocols.wire.ServerKey;

/**
 * Which servers are believed over HTTPS: one that has a known key, whatever its address and its certificate's dates, and
 * one whose certificate for that address is from a known authority. Java's own authorities are always known.
 */
public final class Trust {
    /** Carries the key that was turned down out of the handshake. */
    static final class Refused extends CertificateException {
        final transient ServerKey key;

        Refused(X509Certificate certificate, String why) {
            super(why);
            key = ServerKey.of(certificate.getPublicKey().getEncoded());
        }
    }

    public static final Trust DEFAULT = new Trust(Set.of(), List.of());

    private static final HostnameVerifier BY_NAME = new OkHttpClient().hostnameVerifier();

    private final Set<ServerKey> keys;
    private final List<X509Certificate> authorities;
    /** OkHttp shares a connection only among calls that have the same checker and sockets. */
    private final Checker checker = new Checker();

    private @Nullable SSLSocketFactory sockets;

    private Trust(Set<ServerKey> keys, List<X509Certificate> authorities) {
        this.keys = keys;
        this.authorities = authorities;
    }

    public Trust and(ServerKey key) {
        Set<ServerKey> more = new HashSet<>(keys);
        more.add(key);
        return new Trust(more, authorities);
    }

    /** It may be an authority's certificate or a server's own. */
    public Trust and(X509Certificate certificate) {
        List<X509Certificate> more =
                Stream.concat(authorities.stream(), Stream.of(certificate)).toList();
        return new Trust(keys, more).and(ServerKey.of(certificate.getPublicKey().getEncoded()));
    }

    synchronized OkHttpClient.Builder applyTo(OkHttpClient.Builder client) throws IOException {
        if (sockets == null) {
            try {
                SSLContext context = SSLContext.getInstance("TLS");
                context.init(ownCertificate(), new TrustManager[] {checker}, null);
                sockets = context.getSocketFactory();
            } catch (GeneralSecurityException e) {
                throw new IOException(e);
            }
        }
        return client.sslSocketFactory(sockets, checker).hostnameVerifier(checker);
    }

    /** For a proxy that asks its callers for one. */
    private static KeyManager @Nullable [] ownCertificate() throws GeneralSecurityException, IOException {
        String file = System.getProperty("javax.net.ssl.keyStore");
        if (file == null) {
            return null;
        }
        char[] password =
                System.getProperty("javax.net.ssl.keyStorePassword", "").toCharArray();
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(KeyStore.getInstance(new File(file), password), password);
        return factory.getKeyManagers();
    }

    private X509TrustManager byAuthorities() throws GeneralSecurityException, IOException {
        KeyStore all = KeyStore.getInstance(KeyStore.getDefaultType());
        all.load(null, null);
        for (X509Certificate authority : Stream.concat(
                        authorities.stream(), Stream.of(managerOf(null).getAcceptedIssuers()))
                .toList()) {
            all.setCertificateEntry(String.valueOf(all.size()), authority);
        }
        return managerOf(all);
    }

    private static X509TrustManager managerOf(@Nullable KeyStore store) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(store);
        return (X509TrustManager) factory.getTrustManagers()[0];
    }

    private final class Checker implements X509TrustManager, HostnameVerifier {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String kind) throws CertificateException {
            if (keys.contains(ServerKey.of(chain[0].getPublicKey().getEncoded()))) {
                return;
            }
            try {
                byAuthorities().checkServerTrusted(chain, kind);
            } catch (GeneralSecurityException | IOException e) {
                boolean expired = chain[0].getNotAfter().toInstant().isBefore(Instant.now());
                throw new Refused(chain[0], expired ? "has expired" : "this computer does not know");
            }
        }

        @Override
        public boolean verify(String host, SSLSession session) {
            try {
                X509Certificate shown = (X509Certificate) session.getPeerCertificates()[0];
                if (keys.contains(ServerKey.of(shown.getPublicKey().getEncoded())) || BY_NAME.verify(host, session)) {
                    return true;
                }
                throw new UncheckedIOException(new IOException(new Refused(shown, "is for another name")));
            } catch (SSLPeerUnverifiedException e) {
                return false;
            }
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String kind) throws CertificateException {
            throw new CertificateException("This is no server");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
