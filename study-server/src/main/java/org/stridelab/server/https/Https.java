package org.stridelab.server.https;

import java.nio.file.Path;
import java.util.Optional;

/**
 * How a server is to speak HTTPS.
 *
 * @param host the address that it listens on
 * @param lab empty for the certificate that the server makes
 * @param newKey whether that one gets a new key at this start
 * @param folder the data folder, which gets a copy of the certificate
 */
public record Https(String host, Optional<LabCertificate> lab, boolean newKey, Path folder) {}
