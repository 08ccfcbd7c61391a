/** Taking due messages from the three send queues to a channel. */
@NullMarked
package org.smsrelay.dispatcher.send;

import org.jspecify.annotations.NullMarked;
