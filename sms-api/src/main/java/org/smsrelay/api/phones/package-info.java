/** Pairing phones, and showing how they are. */
@NullMarked
package org.smsrelay.api.phones;

import org.jspecify.annotations.NullMarked;
