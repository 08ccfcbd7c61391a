/** Which channels can be used now. */
@NullMarked
package org.smsrelay.dispatcher.health;

import org.jspecify.annotations.NullMarked;
