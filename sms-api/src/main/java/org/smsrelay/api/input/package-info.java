/** Times, durations and names as people write them. */
@NullMarked
package org.smsrelay.api.input;

import org.jspecify.annotations.NullMarked;
