/** The state of the whole service at a glance. */
@NullMarked
package org.smsrelay.api.status;

import org.jspecify.annotations.NullMarked;
