/** What every service tells Prometheus about its surroundings. */
@NullMarked
package org.smsrelay.common.watch;

import org.jspecify.annotations.NullMarked;
