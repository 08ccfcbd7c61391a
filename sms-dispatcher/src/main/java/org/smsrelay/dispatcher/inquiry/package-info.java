/** Putting other services' questions to the platforms. */
@NullMarked
package org.smsrelay.dispatcher.inquiry;

import org.jspecify.annotations.NullMarked;
