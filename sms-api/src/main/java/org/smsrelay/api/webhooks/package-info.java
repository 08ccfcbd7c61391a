/** The routes for webhooks, and for the deliveries that were given up on. */
@NullMarked
package org.smsrelay.api.webhooks;

import org.jspecify.annotations.NullMarked;
