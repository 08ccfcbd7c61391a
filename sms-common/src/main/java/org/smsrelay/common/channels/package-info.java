/** What the dispatchers know about the platforms, shared with the other services. */
@NullMarked
package org.smsrelay.common.channels;

import org.jspecify.annotations.NullMarked;
