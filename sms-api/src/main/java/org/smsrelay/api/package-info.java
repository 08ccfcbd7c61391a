/** The service that accepts messages and serves operators. It alone knows templates and keys. */
@NullMarked
package org.smsrelay.api;

import org.jspecify.annotations.NullMarked;
