/** The paired phones: the API adds them, the bridge hears from them, and the dispatcher counts on them. */
@NullMarked
package org.smsrelay.common.phones;

import org.jspecify.annotations.NullMarked;
