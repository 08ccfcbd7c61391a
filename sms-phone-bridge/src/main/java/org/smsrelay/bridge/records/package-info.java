/** Listing what was sent, and sending a failure again by phone. */
@NullMarked
package org.smsrelay.bridge.records;

import org.jspecify.annotations.NullMarked;
