/** Reads CSV and xlsx files as people save them. It knows nothing of sending. */
@NullMarked
package org.smsrelay.api.batches.sheet;

import org.jspecify.annotations.NullMarked;
