/** Serving phones over TLS with no domain name. */
@NullMarked
package org.smsrelay.bridge.tls;

import org.jspecify.annotations.NullMarked;
