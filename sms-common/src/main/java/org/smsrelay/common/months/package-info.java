/** The months that the log is divided into, and which of them are archived. */
@NullMarked
package org.smsrelay.common.months;

import org.jspecify.annotations.NullMarked;
