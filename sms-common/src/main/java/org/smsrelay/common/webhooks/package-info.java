/** The webhooks, and the deliveries that were given up on. The API manages both, and the dispatcher calls. */
@NullMarked
package org.smsrelay.common.webhooks;

import org.jspecify.annotations.NullMarked;
