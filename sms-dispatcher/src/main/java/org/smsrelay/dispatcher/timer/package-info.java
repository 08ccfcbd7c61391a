/** The one timer: a ladder of queues whose messages expire into {@code sms.timer}. */
@NullMarked
package org.smsrelay.dispatcher.timer;

import org.jspecify.annotations.NullMarked;
