/** The state of the whole installation for Prometheus, and the size of its logs. */
@NullMarked
package org.smsrelay.api.watch;

import org.jspecify.annotations.NullMarked;
