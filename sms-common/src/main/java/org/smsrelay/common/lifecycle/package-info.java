/** Every rule about what may happen to a message, as one pure function. No framework, no I/O. */
@NullMarked
package org.smsrelay.common.lifecycle;

import org.jspecify.annotations.NullMarked;
