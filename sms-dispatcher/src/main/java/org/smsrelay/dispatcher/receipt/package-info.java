/** Learning from a platform what became of a message. */
@NullMarked
package org.smsrelay.dispatcher.receipt;

import org.jspecify.annotations.NullMarked;
