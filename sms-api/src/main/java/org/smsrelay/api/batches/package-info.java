/** Batches from a spreadsheet: stored whole, then fed to the send queues a page at a time. */
@NullMarked
package org.smsrelay.api.batches;

import org.jspecify.annotations.NullMarked;
