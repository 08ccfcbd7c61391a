/** Doing I/O in groups, and waiting out an outage. */
@NullMarked
package org.smsrelay.common.work;

import org.jspecify.annotations.NullMarked;
