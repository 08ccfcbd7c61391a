/** What could not be handled and waits in {@code sms.parked} for a person. */
@NullMarked
package org.smsrelay.api.parked;

import org.jspecify.annotations.NullMarked;
