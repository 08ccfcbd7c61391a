/** Accepting messages. HTTP and the exchange are two doors to the same code. */
@NullMarked
package org.smsrelay.api.accept;

import org.jspecify.annotations.NullMarked;
