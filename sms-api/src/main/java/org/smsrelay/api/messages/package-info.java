/** Looking at messages, and stepping in. */
@NullMarked
package org.smsrelay.api.messages;

import org.jspecify.annotations.NullMarked;
