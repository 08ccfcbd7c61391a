/** The operators' routes for the opt-out list. */
@NullMarked
package org.smsrelay.api.optouts;

import org.jspecify.annotations.NullMarked;
