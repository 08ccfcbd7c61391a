/** Posts signed events to callbacks and webhooks, apart from everything that sends. */
@NullMarked
package org.smsrelay.dispatcher.webhook;

import org.jspecify.annotations.NullMarked;
