/** What the dispatcher needs from an SMS platform. Each vendor has a package below this one. */
@NullMarked
package org.smsrelay.dispatcher.platform;

import org.jspecify.annotations.NullMarked;
