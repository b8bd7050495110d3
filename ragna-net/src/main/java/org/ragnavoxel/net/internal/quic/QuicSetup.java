package org.ragnavoxel.net.internal.quic;

import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import javax.net.ssl.X509TrustManager;
import org.ragnavoxel.net.internal.keys.Certificates;
import org.ragnavoxel.net.internal.transport.Lane;

/** The settings of QUIC and TLS that both ends share. */
final class QuicSetup {

    private static final String APPLICATION = "ragnavoxel";
    private static final int CONNECTION_ID_BYTES = 8;

    /**
     * Quiche's BBR never goes below this window. A larger one would help a lossy line, and flood a
     * slow one.
     */
    private static final int INITIAL_WINDOW_PACKETS = 32;

    /** Fits the smallest MTU of IPv6. */
    private static final int UDP_PAYLOAD_BYTES = 1232;

    private QuicSetup() {}

    /** Has each end show its certificate, and prove that it has the key, whoever has signed it. */
    static <B extends QuicCodecBuilder<B>> B configure(
            B codec,
            QuicSslContextBuilder tls,
            Predicate<String> trusted,
            QuicLimits limits,
            int windowBytes) {
        return codec.sslContext(
                        tls.applicationProtocols(APPLICATION)
                                .trustManager(new Trust(trusted))
                                .earlyData(false)
                                .build())
                .maxIdleTimeout(QuicLimits.millis(limits.idleSeconds()), TimeUnit.MILLISECONDS)
                .localConnectionIdLength(CONNECTION_ID_BYTES)
                .maxSendUdpPayloadSize(UDP_PAYLOAD_BYTES)
                .maxRecvUdpPayloadSize(UDP_PAYLOAD_BYTES)
                // Cubic takes every lost packet for congestion, and crawls on a line that loses
                // some.
                .congestionControlAlgorithm(QuicCongestionControlAlgorithm.BBR)
                .initialCongestionWindowPackets(INITIAL_WINDOW_PACKETS)
                .initialMaxData(2L * windowBytes)
                .initialMaxStreamDataUnidirectional(windowBytes)
                .initialMaxStreamsUnidirectional(Lane.STREAMS.size())
                .datagram(256, 128);
    }

    private record Trust(Predicate<String> trusted) implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String algorithm)
                throws CertificateException {
            if (!trusted.test(Certificates.fingerprint(chain[0]))) {
                throw new CertificateException("It is not the certificate that was pinned");
            }
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String algorithm)
                throws CertificateException {
            checkClientTrusted(chain, algorithm);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
