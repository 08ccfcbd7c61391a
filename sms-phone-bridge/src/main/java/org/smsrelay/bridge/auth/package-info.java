/** Knowing a phone by its token. */
@NullMarked
package org.smsrelay.bridge.auth;

import org.jspecify.annotations.NullMarked;
