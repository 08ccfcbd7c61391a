/** Handing tasks to phones, and hearing how they went. */
@NullMarked
package org.smsrelay.bridge.tasks;

import org.jspecify.annotations.NullMarked;
