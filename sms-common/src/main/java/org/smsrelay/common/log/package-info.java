/** The append-only log, which is the state of every message, and the one path by which it grows. */
@NullMarked
package org.smsrelay.common.log;

import org.jspecify.annotations.NullMarked;
